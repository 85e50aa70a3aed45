import { startRecorder } from '../../recorder/index.js';
import { CONFIRM, FINISH, type RealmSettings } from '../messages.js';
import { Outbox } from './outbox.js';
import { reportBeforeResults } from './results.js';

const REPORT_EVERY_MS = 250;

/** Records one document or worker. The build makes this a script that runs before the realm's own. */
export function recordRealm(settings: RealmSettings): void {
  const gpu: GPU | undefined = Reflect.get(globalThis, 'navigator')?.gpu;
  if (!gpu) return;
  const outbox = new Outbox(() => recorder.observed());
  const recorder = startRecorder({ ...settings, sink: outbox });
  const report = (): void => outbox.report();
  recorder.watch(gpu);

  setInterval(report, REPORT_EVERY_MS);
  reportBeforeResults(recorder, outbox);
  (globalThis as unknown as EventTarget).addEventListener('pagehide', report);
  Object.defineProperty(globalThis, CONFIRM, { value: () => outbox.confirm() });
  Object.defineProperty(globalThis, FINISH, { value: () => recorder.stop().then(report) });
}
