// Conway's Game of Life on a torus.
@group(0) @binding(0) var<uniform> board: vec2i;
@group(0) @binding(1) var<storage> cellsIn: array<u32>;
@group(0) @binding(2) var<storage, read_write> cellsOut: array<u32>;

fn wrap(p: vec2i) -> i32 {
    let q = (p + board) % board;
    return q.y * board.x + q.x;
}

fn countNeighbors(p: vec2i) -> u32 {
    var n = 0u;
    for (var dy = -1; dy <= 1; dy++) {
        for (var dx = -1; dx <= 1; dx++) {
            if dx == 0 && dy == 0 { continue; }
            n += cellsIn[wrap(p + vec2i(dx, dy))];
        }
    }
    return n;
}

@compute @workgroup_size(8, 8)
fn tick(@builtin(global_invocation_id) cell: vec3u) {
    let p = vec2i(cell.xy);
    if p.x >= board.x || p.y >= board.y { return; }

    let i = wrap(p);
    switch countNeighbors(p) {
        case 2u: { cellsOut[i] = cellsIn[i]; }
        case 3u: { cellsOut[i] = 1u; }
        default: { cellsOut[i] = 0u; }
    }
}
