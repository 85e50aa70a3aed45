import { type Static, Type } from '@sinclair/typebox';
import { Closed, Dictionary } from '../schema.js';

export const Requirements = Closed(
  {
    limits: Dictionary(Type.Number(), { description: 'For requiredLimits.' }),
    features: Type.Array(Type.String(), { description: 'For requiredFeatures.' }),
    languageFeatures: Type.Optional(
      Type.Array(Type.String(), { description: 'To look for in wgslLanguageFeatures. They need no request.' }),
    ),
    unknown: Type.Optional(
      Type.Array(Type.String(), { description: 'Limits whose use could not be read from the source.' }),
    ),
  },
  { description: "What a config needs beyond WebGPU's defaults." },
);
export type Requirements = Static<typeof Requirements>;
