/** As `JSON.stringify`, but a negative zero keeps its sign, which a kernel can see. */
export function jobJson(job: unknown, replace = (value: unknown): unknown => value): string {
  const mark = `minus zero ${Math.random()}`;
  const text = JSON.stringify(job, (_, value) => (Object.is(value, -0) ? mark : replace(value))) ?? 'null';
  return text.replaceAll(`"${mark}"`, '-0');
}
