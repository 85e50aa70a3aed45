import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { packagePath } from '../../src/util/package.js';

/** The folder of a TypeScript project that depends on the built package, for the present test. */
export function application(main: string, compilerOptions: object): string {
  const folder = mkdtempSync(join(tmpdir(), 'wgtune-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(packagePath('.'), join(folder, 'node_modules/wgtune'));
  for (const scope of ['@types', '@webgpu'])
    symlinkSync(packagePath(`node_modules/${scope}`), join(folder, 'node_modules', scope));
  const options = { strict: true, module: 'NodeNext', target: 'ES2023', ...compilerOptions };
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify({ compilerOptions: options, files: ['main.ts'] }));
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ type: 'module' }));
  writeFileSync(join(folder, 'main.ts'), main);
  return folder;
}

/** Writes main.js, and gives what the compiler had against the project. */
export function compile(folder: string): string {
  const tsc = packagePath('node_modules/typescript/bin/tsc');
  const { stdout, stderr } = spawnSync(process.execPath, [tsc], { cwd: folder, encoding: 'utf8' });
  return stdout + stderr;
}
