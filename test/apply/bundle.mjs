import { fileURLToPath } from 'node:url';
import { build } from 'vite';

/** `wgtune/apply` as a page would ship it, and every module that went into that. */
export async function bundleApply() {
  const modules = [];
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'silent',
    build: {
      write: false,
      lib: { entry: fileURLToPath(new URL('../../dist/apply/index.js', import.meta.url)), formats: ['es'] },
      rolldownOptions: { output: { minify: true } },
    },
    plugins: [{ name: 'list', moduleParsed: ({ id }) => void modules.push(id) }],
  });
  return { code: output[0].code, modules };
}
