// Sobel edge detection on the luminance of an image.
struct Options { size: vec2<i32>, gain: f32 }

@group(0) @binding(0) var inputTex: texture_2d<f32>;
@group(0) @binding(1) var outputTex: texture_storage_2d<rgba8unorm, write>;
@group(0) @binding(2) var<uniform> options: Options;

fn luma(coord: vec2<i32>) -> f32 {
    let color = textureLoad(inputTex, clamp(coord, vec2<i32>(0), options.size - 1), 0);
    return dot(color.rgb, vec3<f32>(0.2126, 0.7152, 0.0722));
}

@compute @workgroup_size(16, 16, 1)
fn sobel(@builtin(global_invocation_id) global_id: vec3<u32>) {
    let c = vec2<i32>(global_id.xy);
    if (c.x >= options.size.x || c.y >= options.size.y) {
        return;
    }

    let tl = luma(c + vec2<i32>(-1, -1));
    let t  = luma(c + vec2<i32>( 0, -1));
    let tr = luma(c + vec2<i32>( 1, -1));
    let l  = luma(c + vec2<i32>(-1,  0));
    let r  = luma(c + vec2<i32>( 1,  0));
    let bl = luma(c + vec2<i32>(-1,  1));
    let b  = luma(c + vec2<i32>( 0,  1));
    let br = luma(c + vec2<i32>( 1,  1));

    let gx = (tr + 2.0 * r + br) - (tl + 2.0 * l + bl);
    let gy = (bl + 2.0 * b + br) - (tl + 2.0 * t + tr);
    let edge = saturate(sqrt(gx * gx + gy * gy) * options.gain);
    textureStore(outputTex, c, vec4<f32>(edge, edge, edge, 1.0));
}
