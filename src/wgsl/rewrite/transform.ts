import type { Config, Value } from '../../spec/schema.js';
import type { Kernel } from './kernel.js';

/** The parameters that a transform adds to a search. */
export interface Choices {
  parameters: Record<string, Value[]>;
  /** The values that leave the kernel as it is. */
  unchanged: Config;
  /** Expressions in those parameters, each written as `{name}`. */
  restrictions?: string[];
}

/** One way to change a kernel, which keeps its results for every input and grid. */
export interface Transform {
  /** To follow "cannot", as in "merge threads". */
  action: string;
  /** Why it is not legal here or has nothing to do, as the end of a sentence that starts with "it". */
  obstacle(kernel: Kernel): string | undefined;
  /** Asked only where there is no obstacle. */
  choices(kernel: Kernel): Choices;
  /** Whether a config has it change anything. */
  isChosen(config: Config, original: Kernel): boolean;
  /** `kernel` is `original` after the earlier transforms. It reads only its own parameters. */
  apply(kernel: Kernel, config: Config, original: Kernel): Kernel;
}

/** This config cannot be written, though others can. */
export class Unwritable extends Error {}
