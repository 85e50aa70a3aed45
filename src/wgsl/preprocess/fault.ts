import { InvalidJob } from '../../spec/invalid.js';
import { describePlace, type Place } from '../edited-text.js';

/** The preprocessor cannot go on. It refuses a job that is being posted, and is a trial's `compile-error`. */
export class SourceFault extends InvalidJob {
  /** `isDeliberate` where the source turns down some configs and not the job: by `#error`, or by a value's type. */
  constructor(
    pointer: string,
    readonly reason: string,
    readonly place: Place,
    readonly isDeliberate = false,
  ) {
    super([{ pointer, message: `${describePlace(place)}: ${reason}` }]);
  }
}

/** Thrown where the place is not known. The preprocessor adds it. */
export class DirectiveError extends Error {}
