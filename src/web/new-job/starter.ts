import { explainGaps } from '../../cli/init/choices.js';
import { readShader } from '../../cli/init/shader.js';
import { Sources } from '../../cli/init/sources.js';
import { starterJob } from '../../cli/init/starter.js';
import { posix } from './posix-path.js';
import { includedBy, type Shaders } from './shaders.js';

/** The job that `wgtune init` writes for a shader, as YAML. Throws where that command would. */
export function starterFor(name: string, shaders: Shaders): string {
  const text = shaders[name] as string;
  const sources = new Sources(text, name, includedBy([text], shaders));
  const gaps = explainGaps(sources, {});
  if (gaps) throw new Error(gaps);
  return starterJob(readShader(sources, {}), posix.parse(name).name, name, '').yaml;
}
