import { messageOf } from '../../../util/errors.js';
import { rankAdapters } from './instance.js';

const answer = await rankAdapters().catch((error) => ({ error: messageOf(error) }));
// A driver may have printed something, without ending its line.
process.stdout.write(`\n${JSON.stringify(answer)}`, () => process.exit(0));
