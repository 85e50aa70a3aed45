import { type ChildProcess, fork } from 'node:child_process';
import type { Logger } from 'pino';
import { CLOSE } from '../../device/remote/index.js';
import type { GuestHosts, GuestSocket, HostedGuest } from '../../http/guests/host.js';
import type { Signals } from '../../queue/signals.js';
import type { DeviceInfo } from '../../spec/results/device.js';
import { packagePath } from '../../util/package.js';
import { asEnvironment, type Settings } from '../settings.js';
import { type FromHost, signalsOver, type ToHost } from './messages.js';

const IDLE_MS = 5 * 60_000;
const STOP_GRACE_MS = 5000;
/** Processes for each guest that is allowed. One that has lost its guest takes a moment to hand the job back. */
const PROCESSES_PER_GUEST = 2;

interface Host {
  child: ChildProcess;
  exited: Promise<void>;
  /** Set from a guest's coming until the process is free again. */
  socket?: GuestSocket;
  /** Ends a process that has long been idle, or that does not let go of a guest that has left. */
  timer?: NodeJS.Timeout;
}

/** Gives each connected guest a process for its worker. One is started ahead, since loading is most of a join's time. */
export class HostPool implements GuestHosts {
  readonly capacity: number;
  private readonly hosts = new Set<Host>();
  private isStopped = false;

  constructor(
    private readonly settings: Settings,
    private readonly signals: Signals,
    private readonly log: Logger,
  ) {
    this.capacity = settings.WGTUNE_MAX_GUESTS;
  }

  expectGuest(): void {
    if (!this.idle) this.start();
  }

  host(info: DeviceInfo, socket: GuestSocket): HostedGuest {
    const host = this.idle ?? this.start();
    if (!host) {
      socket.close(CLOSE.busy, 'The service cannot take a guest just now.');
      return { deliver: (_data, done) => done(), disconnect: () => {} };
    }
    clearTimeout(host.timer);
    host.socket = socket;
    const tell = (message: ToHost, done = (): void => {}): void => {
      if (host.socket === socket && host.child.connected) host.child.send(message, done);
      else done();
    };
    tell({ type: 'connect', info });
    return {
      deliver: (data, done) => tell({ type: 'data', data }, done),
      disconnect: () => {
        tell({ type: 'disconnect' });
        if (host.socket === socket) this.endAfter(host, IDLE_MS);
      },
    };
  }

  /** Has each hand its job back, and kills those that do not. */
  async stop(): Promise<void> {
    this.isStopped = true;
    await Promise.all([...this.hosts].map((host) => this.end(host)));
  }

  private get idle(): Host | undefined {
    return [...this.hosts].find(({ socket, child }) => !socket && child.connected);
  }

  private start(): Host | undefined {
    if (this.isStopped || this.hosts.size >= PROCESSES_PER_GUEST * this.capacity) return undefined;
    const env = { ...process.env, ...asEnvironment(this.settings) };
    const child = fork(packagePath('dist/service/guests/host-main.js'), {
      env,
      execArgv: [],
      serialization: 'advanced',
    });
    const exited = new Promise<unknown>((resolve) => child.once('exit', resolve).on('error', resolve)).then((cause) => {
      clearTimeout(host.timer);
      this.hosts.delete(host);
      if (cause !== 0 && host.socket && !this.isStopped) this.log.error({ cause }, "A guest's worker has ended");
      host.socket?.close(CLOSE.stopping, 'Its worker has ended.');
    });
    const host: Host = { child, exited };
    this.hosts.add(host);
    this.signals.link(signalsOver(child));
    child.on('message', (message: FromHost) => this.receive(host, message));
    this.endAfter(host, IDLE_MS);
    return host;
  }

  private receive(host: Host, message: FromHost): void {
    if (message.type === 'data') host.socket?.send(message.data);
    else if (message.type === 'close') host.socket?.close(message.code, message.reason);
    else if (message.type === 'free') {
      const { socket } = host;
      // Of two, this one is kept: the other may still be loading.
      const spare = this.idle;
      host.socket = undefined;
      socket?.close(CLOSE.stopping, 'Its worker has stopped.');
      this.endAfter(host, IDLE_MS);
      if (spare) this.endAfter(spare, STOP_GRACE_MS);
    }
  }

  private endAfter(host: Host, ms: number): void {
    clearTimeout(host.timer);
    host.timer = setTimeout(() => this.end(host), ms).unref();
  }

  private async end({ child, exited, socket }: Host): Promise<void> {
    const impatience = setTimeout(() => child.kill('SIGKILL'), socket ? STOP_GRACE_MS : 0);
    if (child.connected) child.disconnect();
    await exited;
    clearTimeout(impatience);
  }
}
