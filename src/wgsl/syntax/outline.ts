export { entryPoints } from '../reflect/attributes.js';
export { ReflectionError } from '../reflect/error.js';
export { parseLeniently as outline } from './parse.js';
export type { Module as Outline, ValueDeclaration as Declaration } from './tree.js';
