// Resizes an image with Catmull-Rom interpolation.
struct Resize {
    src_size: vec2<u32>,
    dst_size: vec2<u32>,
}

@group(0) @binding(0) var src: texture_2d<f32>;
@group(0) @binding(1) var dst: texture_storage_2d<rgba16float, write>;
@group(0) @binding(2) var<uniform> resize: Resize;

fn catmull_rom(t: f32) -> vec4<f32> {
    let t2 = t * t;
    let t3 = t2 * t;
    return 0.5 * vec4(-t3 + 2.0 * t2 - t, 3.0 * t3 - 5.0 * t2 + 2.0, -3.0 * t3 + 4.0 * t2 + t, t3 - t2);
}

@compute
@workgroup_size(8, 8)
fn cs_main(@builtin(global_invocation_id) invocation: vec3<u32>) {
    let coords = invocation.xy;
    if any(coords >= resize.dst_size) {
        return;
    }

    let scale = vec2<f32>(resize.src_size) / vec2<f32>(resize.dst_size);
    let position = (vec2<f32>(coords) + 0.5) * scale - 0.5;
    let corner = vec2<i32>(floor(position)) - 1;
    let wx = catmull_rom(fract(position.x));
    let wy = catmull_rom(fract(position.y));
    let last = vec2<i32>(resize.src_size) - 1;

    var color = vec4<f32>();
    for (var j = 0; j < 4; j += 1) {
        var row = vec4<f32>();
        for (var i = 0; i < 4; i += 1) {
            row += wx[i] * textureLoad(src, clamp(corner + vec2(i, j), vec2(0), last), 0);
        }
        color += wy[j] * row;
    }
    textureStore(dst, coords, color);
}
