import { join } from 'node:path';
import type { Profile, ProfiledKernel } from '../../capture/profile.js';
import { formatTime, shellWord } from '../format.js';
import { oneLine, printable, table } from '../terminal.js';

/** The profile as a table of its first `top` kernels, with what could not be captured. */
export function formatProfile(profile: Profile, top: number, folder: string): string {
  const { kernels, calls, gpuMs, gaps } = profile;
  const time = gpuMs === undefined ? 'The adapter has no timestamps.' : `They took ${formatTime(gpuMs)} on the GPU.`;
  const shown = kernels.slice(0, top);
  const missing = shown.flatMap(({ name, sizes }) =>
    [...new Set(sizes.flatMap(({ reason }) => reason ?? []))].map((reason) => `${name}: ${reason}`),
  );
  const [firstJob] = shown.flatMap(jobsOf);
  const lines = [
    `${counted(kernels.length, 'kernel')} ran in ${counted(calls, 'call')}. ${time}`,
    '',
    ...table([['Kernel', 'Calls', 'GPU time', 'Share', 'Job'], ...shown.map(rowOf)]),
    ...(kernels.length > top ? [`  … and ${kernels.length - top} more, which --top would add.`] : []),
    ...(missing.length + gaps.length > 0 ? ['', 'Not captured:'] : []),
    ...[...missing, ...gaps].map((line) => `  ${oneLine(line)}`),
    ...(firstJob ? ['', `Tune the hottest with: wgtune tune ${shellWord(join(folder, firstJob))}`] : []),
  ];
  return printable(lines.join('\n'));
}

function rowOf(kernel: ProfiledKernel): string[] {
  const { name, label, calls, gpuMs, share } = kernel;
  const [job = '', ...others] = jobsOf(kernel);
  return [
    label.slice(0, 60) || name,
    String(calls),
    gpuMs === undefined ? '' : formatTime(gpuMs),
    share === undefined ? '' : `${(100 * share).toFixed(1)} %`,
    others.length > 0 ? `${job}, and ${counted(others.length, 'more size')}` : job,
  ];
}

function jobsOf({ sizes }: ProfiledKernel): string[] {
  return sizes.flatMap(({ job }) => job ?? []);
}

function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
