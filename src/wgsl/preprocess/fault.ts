import { InvalidJob } from '../../spec/invalid.js';
import { quote } from '../../util/suggest.js';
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

/** The source asks for a value by `#{NAME}` or `constants::NAME`, and the job has none. */
export class MissingValue extends SourceFault {
  constructor(
    pointer: string,
    readonly wanted: string,
    place: Place,
  ) {
    super(pointer, `${quote(wanted)} has no value. Give it one in "problem" or in "parameters".`, place);
  }
}

/** Thrown where the place is not known. The preprocessor adds it. */
export class DirectiveError extends Error {}
