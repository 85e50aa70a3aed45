import { type Static, Type } from '@sinclair/typebox';
import { Choice, Closed, Config } from '../schema.js';
import { DeviceInfo } from './device.js';
import { Verification } from './job.js';
import { BufferTypes, Hazard } from './lookups.js';
import { Requirements } from './requirements.js';

const Formula = Type.Unknown({
  description: 'A parsed expression: a literal, ["name", "N"], or an operator or function followed by its operands.',
});
const Definitions = (description: string) =>
  Type.Array(Closed({ name: Type.String(), formula: Formula }), { description });

const { name, vendor, architecture, software, limits, browser, adapterName } = DeviceInfo.properties;
export const TableDevice = Closed({ name, vendor, architecture, software, limits, browser, adapterName });
export type TableDevice = Static<typeof TableDevice>;

export const TableRules = Closed({
  derived: Definitions('In order.'),
  restrictions: Type.Array(Formula),
  workgroups: Type.Array(Formula, { description: "Each must be whole, above 0 and within the device's limit." }),
  limits: Type.Array(Type.String(), { description: 'The limits that these formulas read.' }),
});
export type TableRules = Static<typeof TableRules>;

export const TableChoice = Closed({
  engine: Type.String(),
  config: Config,
  timeMs: Type.Number(),
  requires: Type.Optional(Requirements),
  rules: Type.Integer({ description: "A position in the table's rules." }),
  failedAt: Type.Optional(
    Type.Array(Config, { description: 'The cases of its job in which it failed, and problems at which it is wrong.' }),
  ),
});
export type TableChoice = Static<typeof TableChoice>;

export const TableWinner = Closed({
  device: Type.String({ description: "The name of one of the table's devices." }),
  part: Type.Optional(Type.String()),
  problem: Config,
  ...TableChoice.properties,
  jobId: Type.String(),
  case: Type.Optional(Type.Integer()),
  verification: Type.Optional(Verification),
  hazard: Type.Optional(Hazard),
  types: Type.Optional(BufferTypes),
  fallbacks: Type.Optional(Type.Array(TableChoice, { description: 'Configs that require less, fastest first.' })),
});
export type TableWinner = Static<typeof TableWinner>;

export const WinnerTable = Closed({
  format: Choice(['wgtune-winners']),
  version: Type.Integer({ description: '1. It rises only where an earlier picker would misread the table.' }),
  name: Type.String(),
  defaults: Type.Optional(Definitions("A workload's values for what a problem leaves out, in order.")),
  devices: Type.Array(TableDevice, { description: 'One for each model.' }),
  rules: Type.Array(TableRules, { description: 'What decides whether a config is allowed for a problem.' }),
  winners: Type.Array(TableWinner, {
    description: 'One for each model, part, problem and set of types. Checked ones first, and then the latest.',
  }),
});
export type WinnerTable = Static<typeof WinnerTable>;
