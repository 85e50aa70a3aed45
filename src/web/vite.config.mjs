import { fileURLToPath } from 'node:url';

export default {
  resolve: { alias: { 'node:path': fileURLToPath(new URL('new-job/posix-path.ts', import.meta.url)) } },
};
