import { cached } from '../../util/collections.js';
import { messageOf } from '../../util/errors.js';
import type { DataFolder } from '../data-folder.js';
import { mergeObservations } from '../merge.js';
import { type DataId, dataIdsOf, type Observations, type ObservedSize, overCapReason } from '../observations.js';
import type { Envelope, Message } from './messages.js';

interface Realm {
  sources: string[];
  observations: Observations;
  held: Set<DataId>;
  /** The data whose pieces are coming, unless it is known already or was refused. */
  incoming?: Buffer;
}

/** Keeps the last that each frame and worker has sent, also once it has gone, with all their data under one cap. */
export class Collector {
  private readonly realms = new Map<string, Realm>();
  private readonly gaps = new Set<string>();
  private readonly storedBytes = new Map<DataId, number>();
  private usedBytes = 0;
  private storeFault: string | undefined;

  constructor(
    private readonly folder: DataFolder,
    private readonly maxDataBytes: number,
  ) {}

  addGap(sentence: string): void {
    this.gaps.add(sentence);
  }

  receive(json: string): void {
    try {
      this.takeIn(JSON.parse(json));
    } catch (error) {
      this.addGap(`A message from the page could not be taken in: ${messageOf(error)}`);
    }
  }

  /** All realms together. The data of snapshots that are not among them is released. */
  finish(): Observations {
    const complete = [...this.realms.values()].map(({ observations: { kernels, gaps } }) => ({
      kernels: kernels.map((kernel) => ({ ...kernel, sizes: kernel.sizes.map((size) => this.ifStored(size)) })),
      gaps,
    }));
    const merged = mergeObservations([...complete, { kernels: [], gaps: [...this.gaps] }]);
    const snapshots = merged.kernels.flatMap(({ sizes }) => sizes.flatMap(({ snapshot }) => snapshot ?? []));
    const needed = new Set(snapshots.flatMap(dataIdsOf));
    for (const id of this.storedBytes.keys()) if (!needed.has(id)) this.release(id);
    return merged;
  }

  private takeIn(message: Envelope): void {
    const realm = cached(this.realms, message.realm, newRealm);
    if (message.kind === 'source') realm.sources.push(message.text);
    else if (message.kind === 'piece') this.receivePiece(realm, message);
    else {
      const kernels = message.kernels.map((kernel) => ({ ...kernel, source: realm.sources[kernel.source] ?? '' }));
      realm.observations = { kernels, gaps: message.gaps };
      const earlier = realm.held;
      realm.held = new Set(message.held);
      for (const id of earlier) if (!realm.held.has(id) && !this.isHeld(id)) this.release(id);
    }
  }

  private receivePiece(realm: Realm, { id, bytes, offset, base64 }: Message & { kind: 'piece' }): void {
    const isWanted = (): boolean => !this.storedBytes.has(id) && this.usedBytes + bytes <= this.maxDataBytes;
    realm.held.add(id);
    if (offset === 0) realm.incoming = isWanted() ? Buffer.alloc(bytes) : undefined;
    const { incoming } = realm;
    if (!incoming || offset + incoming.write(base64, offset, 'base64') < bytes) return;
    realm.incoming = undefined;
    // Another realm's pieces may have come in between.
    if (!isWanted()) return;
    try {
      this.storedBytes.set(this.folder.put(incoming), bytes);
      this.usedBytes += bytes;
    } catch (error) {
      this.storeFault = `Its data could not be stored: ${messageOf(error)}`;
    }
  }

  private isHeld(id: DataId): boolean {
    return [...this.realms.values()].some(({ held }) => held.has(id));
  }

  private release(id: DataId): void {
    this.usedBytes -= this.storedBytes.get(id) ?? 0;
    if (this.storedBytes.delete(id)) this.folder.release(id);
  }

  private ifStored(size: ObservedSize): ObservedSize {
    const { snapshot, ...rest } = size;
    if (!snapshot || dataIdsOf(snapshot).every((id) => this.storedBytes.has(id))) return size;
    return { ...rest, reason: this.storeFault ?? overCapReason(this.maxDataBytes) };
  }
}

function newRealm(): Realm {
  return { sources: [], observations: { kernels: [], gaps: [] }, held: new Set() };
}
