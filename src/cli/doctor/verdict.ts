import type { ProbedAdapter } from './machine.js';

/** Where a job that names no device will run. */
export function verdictOn(adapters: ProbedAdapter[], softwareToInstall?: string): string {
  const onCpu = 'That checks results, but says nothing of speed.';
  const [best, ...others] = adapters.filter(({ fault }) => !fault);
  if (!best && softwareToInstall) return `Jobs will run on the CPU, with ${softwareToInstall}. ${onCpu}`;
  if (!best) return 'Jobs cannot run on this machine.';
  const equals = others.filter(({ kind }) => kind === best.kind).map(({ name }) => name);
  const lesser = others.filter(({ kind }) => kind !== best.kind).map(({ name }) => name);
  return [
    best.kind === 'software'
      ? `Jobs will run on the CPU, with ${best.name}. ${onCpu}`
      : `Jobs will run on a GPU: ${best.name}.`,
    equals.length > 0 && `A service also gives jobs to ${equals.join(' and ')}.`,
    lesser.length > 0 && `Only a job that asks for it will run on ${lesser.join(' or ')}.`,
  ]
    .filter(Boolean)
    .join('\n');
}
