import { cached, own } from '../../util/collections.js';
import type { ConfigPlan } from '../kernel/kernel-plan.js';
import type { Shader } from '../kernel/shader.js';
import type { ShaderSource } from '../kernel/sources.js';
import { shadersIn } from '../program.js';

/** The text of each source that is launched, with those overrides baked in that all its launches agree on. */
export function shippedSources({ program, shaderAt }: ConfigPlan): Map<ShaderSource, string> {
  const launched = new Map<ShaderSource, Shader[]>();
  for (const shader of program.dispatches.length > 0 ? shadersIn(program).map(shaderAt) : [])
    cached(launched, shader.source, () => []).push(shader);
  return new Map([...launched].map(([source, shaders]) => [source, withCommonOverrides(shaders).code.text]));
}

function withCommonOverrides(shaders: Shader[]): Shader {
  const [first] = shaders as [Shader];
  if (!first.overridden) return first;
  const common = first.overridden.overrides.filter(({ declaration, value }) =>
    shaders.every(({ overridden }) => own(overridden?.values, declaration.name.text) === value),
  );
  return first.overridden.base.with(common);
}
