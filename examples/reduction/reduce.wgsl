// Sums an array of floats. Dispatch it twice: many workgroups reduce the input
// to one partial sum each, then a single workgroup reduces the partial sums.

override WORKGROUP_SIZE: u32 = 256; // a power of two
override ITEMS_PER_THREAD: u32 = 4;

@group(0) @binding(0) var<storage, read> input: array<f32>;
@group(0) @binding(1) var<storage, read_write> output: array<f32>;

var<workgroup> sums: array<f32, WORKGROUP_SIZE>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn reduce(
  @builtin(local_invocation_index) thread: u32,
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
) {
  let count = arrayLength(&input);
  let tile = WORKGROUP_SIZE * ITEMS_PER_THREAD;

  var sum = 0.0;
  for (var base = group.x * tile; base < count; base += groups.x * tile) {
    for (var item = 0u; item < ITEMS_PER_THREAD; item++) {
      let index = base + item * WORKGROUP_SIZE + thread;
      if (index < count) {
        sum += input[index];
      }
    }
  }
  sums[thread] = sum;
  workgroupBarrier();

  for (var stride = WORKGROUP_SIZE / 2; stride > 0; stride /= 2) {
    if (thread < stride) {
      sums[thread] += sums[thread + stride];
    }
    workgroupBarrier();
  }

  if (thread == 0) {
    output[group.x] = sums[0];
  }
}
