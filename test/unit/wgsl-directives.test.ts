import { expect, test } from 'vitest';
import { Scope } from '../../src/space/scope.js';
import { Template } from '../../src/wgsl/transform/template.js';

function expand(source) {
  const scope = Scope.ofProblem({ N: 2, T: 'f16' }, undefined, { sizes: [5, 7] });
  return new Template(source, scope, '/source').specialise(scope.slots).code;
}

test.each([
  ['a{{ N * 2 + 1 }}u', 'a5u'],
  ['{{for i in 0..N}}x{{i}};{{end}}', 'x0;x1;'],
  ['{{for i in 1..N + 1}}{{for j in 0..i}}x{{i}}_{{j}};{{end}}{{end}}', 'x1_0;x2_0;x2_1;'],
  ['{{for N in 0..N + 1}}{{N}}{{end}}/{{N}}', '012/2'],
  ['{{for i in 3..N}}never{{end}}', ''],
  ['{{for i in 0..N}}{{sizes[i]}},{{end}}', '5,7,'],
  ["{{if T == 'f32'}}a{{else if N > 1}}b{{else}}c{{end}}", 'b'],
  ['{{if N > 5}}a{{else}}c{{end}}', 'c'],
  ['a\r\n  {{for i in 0..N}}\r\n  b\r\n  {{end}}\r\nc', 'a\r\n  b\r\n  b\r\nc'],
  ['fn f() {{ g(); }} // {{for}}', 'fn f() {{ g(); }} // {{for}}'],
])('%j gives %j', (source, expected) => {
  expect(expand(source).text).toBe(expected);
});

test('every repetition of a line maps back to that line', () => {
  const code = expand('first\n{{for i in 0..3}}\n  let a{{i}} = oops;\n{{end}}\nlast');
  for (const { index } of code.text.matchAll(/oops/g))
    expect(code.placeOf(index)).toMatchObject({ line: 3, column: 16 });
  expect(code.text.match(/oops/g)).toHaveLength(3);
  expect(code.placeOf(code.text.indexOf('last'))).toMatchObject({ line: 5, column: 1 });
});

test.each([
  ['\n{{for i in 0..N}}', /Line 2.*not closed/],
  ['{{if N}}', /not closed/],
  ['{{end}}', /no \{\{for\}\}/],
  ['{{for i to N}}{{end}}', /Write a loop/],
  ['{{if N}}{{else}}{{else}}{{end}}', /else if/],
  ['{{for i in 0..N}}{{end}}\n\n{{i}}', /Line 3.*unknown name "i"/],
  ['{{for i in 0..N / 4}}{{end}}', /whole numbers/],
  ['{{sizes[N]}}', /none at 2/],
  ['{{size[0]}}', /Did you mean "sizes"/],
  ['{{for i in 0..1e15}}{{end}}', /over \d+ characters/],
  ['{{if N}}'.repeat(50), /nest over/],
])('%j is refused', (source, message) => {
  expect(() => expand(source)).toThrow(message);
});

const LONG = `min(${Array(1500).fill('N')})`;

test.each([
  ['values', `{{${LONG}}}`],
  ['conditions', `{{if 0}}${'{{else if 0}}'.repeat(3000)}{{end}}`],
  ['bounds', `{{for j in 9..${LONG}}}{{end}}`],
])('a loop over dear %s is refused, though it writes little', (_, body) => {
  expect(() => expand(`{{for i in 0..20000}}${body}{{end}}`)).toThrow(/too long to work out/);
});
