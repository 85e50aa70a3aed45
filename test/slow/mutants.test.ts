import { expect, test } from 'vitest';
import { readFaults } from '../../bench/support/mutants/faulty-list.mjs';
import { mutantsOf } from '../../bench/support/mutants/operators.mjs';
import { oracleFor } from '../../bench/support/mutants/oracle.mjs';
import { loadSubjects } from '../../bench/support/mutants/subjects.mjs';

const mutants = (await loadSubjects()).flatMap(mutantsOf);

test.each([
  ['reduction', 'guard', 'if (index < count) {', 'uses a read past the end', false],
  ['reduction', 'guard', 'if (thread < stride) {', 'depends on the order', false],
  ['reduction', 'guard', 'if (thread == 0) {', undefined, false],
  ['scan', 'guard', 'if (index < arrayLength(&values)) {', 'writes past the end', false],
  ['scan', 'initialisation', 'for (var distance = 1u;', 'does not end', true],
  ['softmax', 'guard', 'let cols = select(', 'writes past the end', true],
  ['summary', 'atomic', 'atomicMin(&lowest, value);', 'depends on the order', false],
  ['summary', 'initialisation', 'atomicStore(&highest, 0u);', 'needs zeros', false],
])('the oracle and the hang test judge %s without the %s of "%s"', (name, operator, line, fault, couldHang) => {
  const [mutant] = mutants.filter(
    (each) => each.subject.name === name && each.operator === operator && each.line.startsWith(line),
  );
  expect(oracleFor(mutant.subject).faultOf(mutant.code)).toBe(fault);
  expect(mutant.couldHang).toBe(couldHang);
});

test('the list of faulty mutants is current, and none that does not end would reach a GPU', () => {
  const faults = readFaults(mutants);
  const endless = mutants.filter(({ id }) => faults[id] === 'does not end');
  expect(endless.map(({ couldHang }) => couldHang)).toEqual([true, true]);
});
