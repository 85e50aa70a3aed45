/** The causes of a wrong result. Where no config is free of one, it is the code of the winner's warning. */
export const HAZARDS = ['mismatch', 'out-of-bounds', 'unstable'] as const;
export type Hazard = (typeof HAZARDS)[number];

export interface Audited {
  audit?: { warnings: readonly { code: string }[] };
}

export function hazardOf(config: Audited | undefined): Hazard | undefined {
  return HAZARDS.find((hazard) => config?.audit?.warnings.some(({ code }) => code === hazard));
}
