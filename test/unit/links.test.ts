import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/util/package.js';

const DOCS = readdirSync(packagePath('docs')).filter((name) => name.endsWith('.md'));
const PAGES = ['README.md', ...DOCS.map((name) => `docs/${name}`)];

function withoutCodeBlocks(path: string): string {
  return readFileSync(path, 'utf8').replace(/^ *```[\s\S]*?^ *```/gm, '');
}

/** As GitHub makes them from headings. */
function anchorsOf(path: string): string[] {
  const headings = withoutCodeBlocks(path).match(/(?<=^#+ ).*/gm) ?? [];
  return headings.map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-'),
  );
}

function isBroken(link: string, page: string): boolean {
  const [file, anchor] = link.split('#');
  const target = file ? resolve(dirname(page), file) : page;
  return !existsSync(target) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
}

function relativeLinksOf(path: string): string[] {
  const prose = withoutCodeBlocks(path).replace(/`[^`\n]*`/g, '');
  return prose.match(/(?<=\]\()(?![a-z]+:)[^)\s]+/g) ?? [];
}

test.each(PAGES)('the links of %s lead to files and headings that exist', (name) => {
  const page = packagePath(name);
  expect(relativeLinksOf(page).filter((link) => isBroken(link, page))).toEqual([]);
});

test('the README links to every page', () => {
  const linked = relativeLinksOf(packagePath('README.md')).map((link) => link.split('#')[0]);
  expect(PAGES.filter((name) => !linked.includes(name))).toEqual(['README.md']);
});
