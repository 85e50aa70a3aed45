// Particle in cell: spreads each particle's charge over the four nearest nodes.
// There are no float atomics, so the grid is in fixed point.
const FIXED_POINT: f32 = 4096.0;

struct Particle {
    pos: vec2f,
    charge: f32,
    age: f32,
}

struct Uniforms {
    grid_size: vec2u,
    num_particles: u32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var<storage, read> particles: array<Particle>;
@group(0) @binding(2) var<storage, read_write> grid: array<atomic<i32>>;

@compute @workgroup_size(128)
fn deposit(@builtin(global_invocation_id) global_id: vec3u) {
    if global_id.x < u.num_particles {
        let p = particles[global_id.x];
        let at = p.pos * vec2f(u.grid_size - 1u);
        let base = min(vec2u(at), u.grid_size - 2u);
        let t = at - vec2f(base);
        var weights = array<vec2f, 2>(1.0 - t, t);

        for (var j = 0u; j < 2u; j++) {
            for (var i = 0u; i < 2u; i++) {
                let node = (base.y + j) * u.grid_size.x + base.x + i;
                let share = weights[i].x * weights[j].y * p.charge;
                atomicAdd(&grid[node], i32(share * FIXED_POINT));
            }
        }
    }
}
