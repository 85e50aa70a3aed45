// Stands in for `node:path` in the bundle, as far as the WGSL preprocessor uses it on the names of files.

function normalize(path: string): string {
  const isAbsolute = path.startsWith('/');
  const kept: string[] = [];
  for (const segment of path.split('/')) {
    if (segment === '' || segment === '.') continue;
    if (segment !== '..') kept.push(segment);
    else if (kept.length > 0 && kept.at(-1) !== '..') kept.pop();
    else if (!isAbsolute) kept.push(segment);
  }
  if (isAbsolute && kept.length === 0) return '/';
  return `${isAbsolute ? '/' : ''}${kept.join('/') || '.'}${path.endsWith('/') ? '/' : ''}`;
}

const basename = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

export const posix = {
  normalize,
  basename,
  join: (...paths: string[]): string => normalize(paths.filter(Boolean).join('/')),
  dirname: (path: string): string => (path.includes('/') ? path.slice(0, path.lastIndexOf('/')) || '/' : '.'),
  parse: (path: string): { name: string } => ({ name: basename(path).replace(/(?<=.)\.[^.]*$/, '') }),
};
