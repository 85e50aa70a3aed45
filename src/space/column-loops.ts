export const ROWS = 256;
/** Up to here, rounding cannot carry a quotient of whole numbers over to the next one. */
const EXACT_QUOTIENTS = 2 ** 52;

/** Only the first `count` of `rows` are needed. A cheap operation does them all, which is quicker than picking. */
export type Loop = (out: Float64Array, a: Float64Array, b: Float64Array, rows: Uint16Array, count: number) => void;

/** Every operator, and the functions that cost less than a call. One loop for them all would box its doubles. */
// biome-ignore format: a table, with one line for each
export const COLUMN_LOOPS = new Map<string, Loop>([
  ['+', (out, a, b) => { for (let r = 0; r < ROWS; r++) out[r] = (a[r] as number) + (b[r] as number); }],
  ['-', (out, a, b) => { for (let r = 0; r < ROWS; r++) out[r] = (a[r] as number) - (b[r] as number); }],
  ['*', (out, a, b) => { for (let r = 0; r < ROWS; r++) out[r] = (a[r] as number) * (b[r] as number); }],
  ['/', (out, a, b) => { for (let r = 0; r < ROWS; r++) out[r] = (a[r] as number) / (b[r] as number); }],
  ['%', (out, a, b) => { for (let r = 0; r < ROWS; r++) out[r] = remainder(a[r] as number, b[r] as number); }],
  ['//', (out, a, b) => { for (let r = 0; r < ROWS; r++) out[r] = Math.floor((a[r] as number) / (b[r] as number)); }],
  ['**', (out, a, b) => { for (let r = 0; r < ROWS; r++) out[r] = (a[r] as number) ** (b[r] as number); }],
  ['<', (out, a, b) => { for (let r = 0; r < ROWS; r++) out[r] = (a[r] as number) < (b[r] as number) ? 1 : 0; }],
  ['<=', (out, a, b) => { for (let r = 0; r < ROWS; r++) out[r] = (a[r] as number) <= (b[r] as number) ? 1 : 0; }],
  ['>', (out, a, b) => { for (let r = 0; r < ROWS; r++) out[r] = (a[r] as number) > (b[r] as number) ? 1 : 0; }],
  ['>=', (out, a, b) => { for (let r = 0; r < ROWS; r++) out[r] = (a[r] as number) >= (b[r] as number) ? 1 : 0; }],
  ['==', (out, a, b) => { for (let r = 0; r < ROWS; r++) out[r] = a[r] === b[r] ? 1 : 0; }],
  ['!=', (out, a, b) => { for (let r = 0; r < ROWS; r++) out[r] = a[r] !== b[r] ? 1 : 0; }],
  ['&&', (out, a, b) => { for (let r = 0; r < ROWS; r++) out[r] = a[r] && b[r] ? 1 : 0; }],
  ['||', (out, a, b) => { for (let r = 0; r < ROWS; r++) out[r] = a[r] || b[r] ? 1 : 0; }],
  ['and', (out, a, b) => { for (let r = 0; r < ROWS; r++) out[r] = (a[r] && b[r]) as number; }],
  ['or', (out, a, b) => { for (let r = 0; r < ROWS; r++) out[r] = (a[r] || b[r]) as number; }],
  ['unary-', (out, a) => { for (let r = 0; r < ROWS; r++) out[r] = -(a[r] as number); }],
  ['unary+', (out, a) => { for (let r = 0; r < ROWS; r++) out[r] = a[r] as number; }],
  ['unary!', (out, a) => { for (let r = 0; r < ROWS; r++) out[r] = a[r] ? 0 : 1; }],
  ['floor', (out, a) => { for (let r = 0; r < ROWS; r++) out[r] = Math.floor(a[r] as number); }],
  ['abs', (out, a) => { for (let r = 0; r < ROWS; r++) out[r] = Math.abs(a[r] as number); }],
]);

/** The same as `a % b`, which for doubles is a slow loop over the bits of the quotient. */
function remainder(a: number, b: number): number {
  const isModest = a > 0 && a <= EXACT_QUOTIENTS && b > 0 && b <= EXACT_QUOTIENTS;
  return isModest && Math.floor(a) === a && Math.floor(b) === b ? a - Math.floor(a / b) * b : a % b;
}
