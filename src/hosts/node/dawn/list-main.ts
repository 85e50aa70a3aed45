import { answerParent } from './answer.js';
import { rankAdapters } from './instance.js';

await answerParent(rankAdapters);
