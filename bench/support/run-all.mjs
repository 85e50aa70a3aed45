import { spawnSync } from 'node:child_process';
import { join } from 'node:path';

/** Runs the scripts of `folder` in turn, but for those that the machine cannot, and tells whether all that ran succeeded. */
export async function runAll(runs, { folder, lackAmong, onlyList, say }) {
  const outcomes = [];
  let hasFailed = false;
  for (const { name, needs, args } of runs) {
    const command = [name, ...args].join(' ');
    const lack = await lackAmong(needs);
    if (lack) outcomes.push(`left out   ${command} (${lack})`);
    else if (onlyList) outcomes.push(`would run  ${command}`);
    else {
      say(`## ${command}`);
      const { status, signal, error } = spawnSync(process.execPath, [join(folder, `${name}.mjs`), ...args], {
        stdio: 'inherit',
      });
      say('');
      hasFailed ||= status !== 0;
      const cause = error?.message ?? signal ?? `exit status ${status}`;
      outcomes.push(status === 0 ? `ran        ${command}` : `FAILED     ${command} (${cause})`);
    }
  }
  say(outcomes.join('\n'));
  return !hasFailed;
}
