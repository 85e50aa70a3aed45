// Writes job.schema.json, which editors use. It follows each build, so it is never stale.
import { writeFileSync } from 'node:fs';
import { jobFileSchema } from '../dist/cli/job-file/schema.js';
import { packagePath } from '../dist/util/package.js';

writeFileSync(packagePath('job.schema.json'), `${JSON.stringify(jobFileSchema(), null, 2)}\n`);
