import type { DataId, ObservedKernel } from '../observations.js';

/** The global function that takes a message, as JSON, out of a frame or a worker. */
export const SEND = '__wgtuneSend';
/** The global function that is called for each message that has arrived. */
export const CONFIRM = '__wgtuneConfirm';
/** The global function that makes a frame or a worker send all that it still holds. */
export const FINISH = '__wgtuneFinish';

/** A realm is one document or one worker, and has a recorder of its own. */
export type Envelope = Message & { realm: string };

export type Message =
  /** A part of some data. Its parts come one after another, and `bytes` is the length of the whole. */
  | { kind: 'piece'; id: DataId; bytes: number; offset: number; base64: string }
  /** A kernel's source comes once, and is then named by its number. */
  | { kind: 'source'; text: string }
  /** It replaces the realm's last one. `held` is all the data that its recorder has not released. */
  | { kind: 'report'; kernels: ReportedKernel[]; gaps: string[]; held: DataId[] };

export type ReportedKernel = Omit<ObservedKernel, 'source'> & { source: number };

export interface RealmSettings {
  maxDataBytes?: number;
  snapshots?: boolean;
}
