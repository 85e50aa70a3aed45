import { type Options, stringify } from 'csv-stringify/sync';
import type { EngineSpec } from '../spec/job/engine-spec.js';
import type { Spec } from '../spec/job/job-spec.js';
import type { Trial } from '../spec/results/trial.js';
import type { Value } from '../spec/schema.js';
import { own } from '../util/collections.js';
import { problemOf, type TrialExport, tasksOf } from './trial-export.js';

type Column = [header: string, cell: (trial: Trial) => Value | undefined];

const FIXED_COLUMNS: Column[] = [
  ['engine', ({ engine }) => engine],
  ['part', ({ part }) => part],
  ['case', (trial) => trial.case],
  ['status', ({ status }) => status],
  ['timeMs', ({ timeMs }) => timeMs],
  ['uncertaintyMs', ({ uncertaintyMs }) => uncertaintyMs],
  ['samples', ({ samplesMs }) => samplesMs.length],
  ['converged', ({ converged }) => converged],
  ['compileMs', ({ compileMs }) => compileMs],
  ['reusedFrom', ({ reusedFrom }) => reusedFrom],
  ['error', ({ error }) => error?.message],
  ['errorFile', ({ error }) => error?.file],
  ['errorLine', ({ error }) => error?.line],
];

/** An apostrophe counts too, so that a reader can always take one off. */
const STARTS_A_FORMULA = /^(?:['\t\r\n]|\s*[=+\-@＝＋－＠])/;
const READS_AS_A_VALUE = /^\s*(?:true|false|[($.]*\d[\d\s.,:/%)e+-]*)\s*$/i;

/** Quotes alone do not keep a spreadsheet from running "=1+1", or from reading "007" as 7 and "1/2" as a date. */
function asText(text: string): string {
  return STARTS_A_FORMULA.test(text) || READS_AS_A_VALUE.test(text.slice(0, 64)) ? `'${text}` : text;
}

const DIALECT: Options = {
  record_delimiter: 'windows',
  quoted_string: true,
  cast: { string: asText, boolean: String },
};

function parameterSetsOf({ parameters = {}, variants = [] }: EngineSpec): object[] {
  return [...variants.map(({ config }) => config), parameters];
}

/** No name that a user gives can hold a dot, so the prefixed ones clash with nothing. */
function columnsOf(spec: Spec): Column[] {
  const tasks = tasksOf(spec);
  const namesIn = (records: object[]): string[] => [...new Set(records.flatMap(Object.keys))];
  const parameters = namesIn(tasks.flatMap(({ engines = [] }) => engines.flatMap(parameterSetsOf)));
  const varied = namesIn(tasks.flatMap(({ cases = spec.cases }) => cases ?? []));
  const taken = new Set(FIXED_COLUMNS.map(([header]) => header.toLowerCase()));
  return [
    ...FIXED_COLUMNS,
    ...varied.map((name): Column => [`problem.${name}`, (trial) => own(problemOf(spec, trial), name)]),
    ...parameters.map(
      (name): Column => [taken.has(name.toLowerCase()) ? `config.${name}` : name, ({ config }) => own(config, name)],
    ),
  ];
}

export async function* trialsAsCsv({ spec, pages }: TrialExport): AsyncGenerator<string> {
  const columns = columnsOf(spec);
  yield stringify([columns.map(([header]) => header)], DIALECT);
  for await (const trials of pages) {
    const rows = trials.map((trial) => columns.map(([, cell]) => cell(trial)));
    yield stringify(rows, DIALECT);
  }
}
