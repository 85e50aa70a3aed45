// Loaded before the application in each of a captured program's Node processes. It does nothing until Dawn is used.
import { onGpu } from './gpus.js';
import { ProcessCapture } from './process-capture.js';
import { SETTINGS_VARIABLE } from './reports.js';

const settings = process.env[SETTINGS_VARIABLE];
if (settings) {
  let capture: ProcessCapture | undefined;
  onGpu((gpu) => {
    capture ??= new ProcessCapture(JSON.parse(settings));
    capture.watch(gpu);
  });
}
