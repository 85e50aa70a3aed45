const GOLDEN_STEP = (Math.sqrt(5) - 1) / 2;

/** About `wanted` of the places under `count`. It steps by the golden ratio: a stride would fall in step with a grid. */
export function samplePlaces(count: number, wanted: number): number[] {
  const places: number[] = [];
  for (let place = 0; place < count; place++) if ((place * GOLDEN_STEP) % 1 < wanted / count) places.push(place);
  return places;
}
