// A dense layer, gelu(X * W + b), with tiles in workgroup memory.
const TILE: u32 = 16u;

struct Shape { M: u32, N: u32, K: u32 }

@group(0) @binding(0) var<uniform> shape: Shape;
@group(0) @binding(1) var<storage, read> X: array<f32>;
@group(0) @binding(2) var<storage, read> W: array<f32>;
@group(0) @binding(3) var<storage, read> b: array<f32>;
@group(0) @binding(4) var<storage, read_write> Y: array<f32>;

var<workgroup> tileX: array<array<f32, TILE>, TILE>;
var<workgroup> tileW: array<array<f32, TILE>, TILE>;

fn gelu(v: f32) -> f32 {
    return 0.5 * v * (1.0 + tanh(clamp(0.7978845608 * (v + 0.044715 * v * v * v), -10.0, 10.0)));
}

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) globalId: vec3<u32>,
        @builtin(local_invocation_id) localId: vec3<u32>) {
    let row = globalId.y;
    let col = globalId.x;
    let numTiles = (shape.K + TILE - 1u) / TILE;

    var sum: f32 = 0.0;
    for (var t: u32 = 0u; t < numTiles; t++) {
        let kx = t * TILE + localId.x;
        let kw = t * TILE + localId.y;
        if (row < shape.M && kx < shape.K) {
            tileX[localId.y][localId.x] = X[row * shape.K + kx];
        } else {
            tileX[localId.y][localId.x] = 0.0;
        }
        if (kw < shape.K && col < shape.N) {
            tileW[localId.y][localId.x] = W[kw * shape.N + col];
        } else {
            tileW[localId.y][localId.x] = 0.0;
        }
        workgroupBarrier();

        for (var k: u32 = 0u; k < TILE; k++) {
            sum += tileX[localId.y][k] * tileW[k][localId.x];
        }
        workgroupBarrier();
    }

    if (row < shape.M && col < shape.N) {
        Y[row * shape.N + col] = gelu(sum + b[col]);
    }
}
