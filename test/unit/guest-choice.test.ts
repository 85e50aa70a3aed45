import { expect, test } from 'vitest';
import { commandsIn } from '../../src/cli/devices/open-link.js';
import { canTakeJob, matchingDevices } from '../../src/spec/results/device-choice.js';

const guest = (id, name, online = true) => ({
  id,
  name: `${name} (Chrome, NVIDIA H200, ${id})`,
  invitation: { name },
  online,
});
const DEVICES = [
  { id: 'dawn', name: 'NVIDIA RTX 4060 Laptop GPU', online: true },
  guest('a1', 'laptop'),
  guest('b2', 'phone'),
  guest('c3', 'phone 2'),
  guest('d4', 'rtx', false),
];

test.each([
  ['', ['dawn']],
  ['nvidia', ['dawn']],
  ['H200', []],
  ['Laptop', ['a1']],
  ['lap', ['dawn']],
  ['phone', ['b2']],
  ['pho', ['b2', 'c3']],
  ['phone (chrome', ['b2']],
  ['c3', ['c3']],
  ['rtx', ['dawn', 'd4']],
])('a job that asks for %j may go to %j', (request, ids) => {
  expect(DEVICES.filter((device) => canTakeJob(device, { request }, DEVICES)).map(({ id }) => id)).toEqual(ids);
});

test('a job stays with the guest on which it began, and look-ups that name no device cover guests', () => {
  const job = { request: 'lap', begunOnModel: DEVICES[1].name };
  expect(DEVICES.filter((device) => canTakeJob(device, job, DEVICES))).toEqual([DEVICES[1]]);
  expect(matchingDevices('', DEVICES)).toEqual(DEVICES);
});

test('BROWSER is read as words, with no shell', () => {
  const url = 'http://localhost/join/#a&b$&';
  expect(commandsIn('"/opt/my browser" --new-window', url)).toEqual([['/opt/my browser', '--new-window', url]]);
  expect(commandsIn('browser --app=%s --kiosk', url)).toEqual([['browser', `--app=${url}`, '--kiosk']]);
});
