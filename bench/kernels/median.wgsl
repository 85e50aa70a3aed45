/* 3x3 median filter for a grayscale image, by insertion sort. */
struct Image { width: u32, height: u32 };

@binding(0) @group(0) var<uniform> image: Image;
@binding(1) @group(0) var<storage, read> noisy: array<f32>;
@binding(2) @group(0) var<storage, read_write> clean: array<f32>;

fn sort9(v: ptr<function, array<f32, 9>>) {
  for (var i = 1; i < 9; i++) {
    let key = (*v)[i];
    var j = i;
    while (j > 0 && (*v)[j - 1] > key) {
      (*v)[j] = (*v)[j - 1];
      j--;
    }
    (*v)[j] = key;
  }
}

@compute @workgroup_size(8, 8, 1)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
  if (id.x >= image.width) { return; }
  if (id.y >= image.height) { return; }

  var window: array<f32, 9>;
  var n = 0;
  for (var dy = -1; dy <= 1; dy++) {
    for (var dx = -1; dx <= 1; dx++) {
      let x = u32(clamp(i32(id.x) + dx, 0, i32(image.width) - 1));
      let y = u32(clamp(i32(id.y) + dy, 0, i32(image.height) - 1));
      window[n] = noisy[y * image.width + x];
      n++;
    }
  }
  sort9(&window);
  clean[id.y * image.width + id.x] = window[4];
}
