/** A short job that takes seconds to check, since its loop unrolls to 2 MB. */
export function slowToCheck() {
  const source = '@compute @workgroup_size(1) fn main() { {{for i in 0..500000}}a=b;{{end}} }';
  return { name: 'slow', engines: [{ name: 'e', source, dispatches: [{ workgroups: [1] }] }] };
}
