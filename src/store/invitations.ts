import { randomBytes, randomUUID } from 'node:crypto';
import type { Invitation } from '../spec/results/invitation.js';
import { digest } from '../util/digest.js';
import type { Database } from './tables.js';

const SECRET_BYTES = 24;

export interface InvitationTable {
  id: string;
  secret_hash: string;
  name: string;
  /** Guests share results only where this is the same. It is the invitation's own id, unless the machine is known. */
  machine: string;
  auto_start: number;
  created_at: string;
  expires_at: string;
  device_id: string | null;
  /** The latest socket to have shown the secret. Any other has been replaced. */
  connection_id: string | null;
}

export interface InvitationTerms {
  name: string;
  autoStart: boolean;
  seconds: number;
  machine?: string;
}

function invitationOf({ id, name, auto_start, created_at, expires_at, device_id }: InvitationTable): Invitation {
  const deviceId = device_id ?? undefined;
  return { id, name, autoStart: auto_start === 1, createdAt: created_at, expiresAt: expires_at, deviceId };
}

/** The links by which browsers become devices. One that has expired is treated as one that never was. */
export class InvitationStore {
  constructor(private readonly db: Database) {}

  async create({ name, autoStart, seconds, machine }: InvitationTerms): Promise<Invitation & { secret: string }> {
    const [id, secret, nowMs] = [randomUUID(), randomBytes(SECRET_BYTES).toString('base64url'), Date.now()];
    const row = {
      id,
      secret_hash: digest(secret),
      name,
      machine: machine ?? id,
      auto_start: Number(autoStart),
      created_at: new Date(nowMs).toISOString(),
      expires_at: new Date(nowMs + seconds * 1000).toISOString(),
      device_id: null,
      connection_id: null,
    };
    // Only here does the table grow, so only here does it need clearing.
    await this.db.deleteFrom('invitations').where('expires_at', '<=', row.created_at).execute();
    await this.db.insertInto('invitations').values(row).execute();
    return { ...invitationOf(row), secret };
  }

  async list(): Promise<Invitation[]> {
    return (await this.valid.orderBy('created_at').orderBy('id').execute()).map(invitationOf);
  }

  async withSecret(secret: string): Promise<(Invitation & { machine: string }) | undefined> {
    const row = await this.valid.where('secret_hash', '=', digest(secret)).executeTakeFirst();
    return row && { ...invitationOf(row), machine: row.machine };
  }

  /** Gives the id of the connection that now has the invitation. */
  async connect(id: string, deviceId: string): Promise<string> {
    const connection_id = randomUUID();
    await this.db.updateTable('invitations').set({ device_id: deviceId, connection_id }).where('id', '=', id).execute();
    return connection_id;
  }

  /** Undefined where the invitation has ended. */
  async connectionOf(id: string): Promise<string | null | undefined> {
    return (await this.valid.where('id', '=', id).executeTakeFirst())?.connection_id;
  }

  /** False where there was none. */
  async withdraw(id: string): Promise<boolean> {
    const removed = await this.db.deleteFrom('invitations').where('id', '=', id).executeTakeFirstOrThrow();
    return removed.numDeletedRows > 0n;
  }

  private get valid() {
    return this.db.selectFrom('invitations').selectAll().where('expires_at', '>', new Date().toISOString());
  }
}
