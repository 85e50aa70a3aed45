import type { Job } from '../../spec/results/job.js';
import { say } from '../terminal.js';
import type { Backend } from './backend.js';

/** The backend, with each job cancelled once its device is gone for good. A store would let it wait without end. */
export function cancellingStranded(backend: Backend): Backend {
  const run: Backend['run'] = (spec, onProgress, signal) => {
    const stranded = new AbortController();
    const watch = (job: Job): void => {
      onProgress(job);
      const gone = job.warnings.find(({ code }) => code === 'device-gone');
      if (!gone || stranded.signal.aborted) return;
      say(`\n${gone.message}`);
      stranded.abort();
    };
    return backend.run(spec, watch, AbortSignal.any([signal, stranded.signal]));
  };
  return { ...backend, run };
}
