// `wgtune/client`, for Node and browsers. This folder imports only src/formula, and nothing from Node.
export type * from './api-types.js';
export type { RetryOptions } from './backoff.js';
export {
  type BestQuery,
  createClient,
  type InvitationRequest,
  type Query,
  type TrialQuery,
  WgtuneClient,
} from './client.js';
export type { Abortable, ClientOptions } from './connection.js';
export { WgtuneError } from './error.js';
export { type EventOptions, hasEnded, type JobEvent } from './events.js';
export type { FollowOptions, SubmitOptions, TuneOptions } from './tune.js';
