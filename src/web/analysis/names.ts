const HEAD = 6;
/** Characters kept before the first that differs, so that it stands in its word. */
const LEAD = 5;

function sharedLength(left: string, right = ''): number {
  let length = 0;
  while (length < left.length && left[length] === right[length]) length++;
  return length;
}

/** Each name in at most `most` characters, keeping where it differs from its likes. Names that would still meet stay whole. */
export function shortNames(names: Iterable<string>, most: number): Map<string, string> {
  const sorted = [...new Set(names)].sort();
  const shortened = sorted.map((name, index) => {
    if (name.length <= most) return name;
    const differsAt = Math.max(sharedLength(name, sorted[index - 1]), sharedLength(name, sorted[index + 1]));
    if (differsAt < most - LEAD) return `${name.slice(0, most - 1)}…`;
    const room = most - HEAD - 1;
    const start = Math.min(differsAt - LEAD, name.length - room);
    const rest = name.length - start > room ? `${name.slice(start, start + room - 1)}…` : name.slice(start);
    return `${name.slice(0, HEAD)}…${rest}`;
  });
  const uses = new Map<string, number>();
  for (const short of shortened) uses.set(short, (uses.get(short) ?? 0) + 1);
  return new Map(
    shortened.map((short, index) => [
      sorted[index] as string,
      uses.get(short) === 1 ? short : (sorted[index] as string),
    ]),
  );
}
