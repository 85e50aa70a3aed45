// Gives Node the globals that a browser has. It is imported before any library that looks for them.
import { create, globals } from 'webgpu';

Object.assign(globalThis, globals);
globalThis.navigator ??= { userAgent: 'Node.js' };
navigator.gpu = create([]);
