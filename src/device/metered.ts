/** Adds the time that `work` takes to a phase. */
export async function metered<Phase, T>(
  meter: { addPhase(phase: Phase, ms: number): void },
  phase: NoInfer<Phase>,
  work: () => Promise<T>,
): Promise<T> {
  const startMs = performance.now();
  try {
    return await work();
  } finally {
    meter.addPhase(phase, performance.now() - startMs);
  }
}
