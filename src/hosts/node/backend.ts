export const BACKENDS = ['auto', 'vulkan', 'd3d12', 'metal'] as const;

/** The graphics API that Dawn is to use. `auto` is Vulkan on Linux, Direct3D 12 on Windows and Metal on macOS. */
export function chosenBackend(): (typeof BACKENDS)[number] {
  const choice = process.env.WGTUNE_BACKEND || 'auto';
  const backend = BACKENDS.find((name) => name === choice);
  if (!backend) throw new Error(`WGTUNE_BACKEND is "${choice}", but must be one of ${BACKENDS.join(', ')}.`);
  return backend;
}
