import type { DevToolsEvent, DevToolsPipe } from './devtools-pipe.js';
import { CONFIRM, FINISH, SEND } from './messages.js';

const WORKERS = ['worker', 'shared_worker', 'service_worker'];
const DOCUMENTS = ['page', 'iframe'];

interface Session {
  targetId: string;
  /** Playwright never hears of workers. */
  isWorker: boolean;
  /** The execution contexts that have sent something. */
  senders: Set<number>;
}

/** Runs scripts ahead of the page's own in each frame and worker, and hears what they send. */
export class Injector {
  private readonly sources: string[];
  private readonly sessions = new Map<string | undefined, Session>();

  constructor(
    private readonly pipe: DevToolsPipe,
    scripts: string[],
    private readonly onMessage: (json: string) => void,
  ) {
    this.sources = scripts.map(runningOnce);
    pipe.intercept = (event) => this.intercept(event);
  }

  /** Resolves once each recorder that is still there has sent all that it holds. */
  async finish(): Promise<void> {
    const finishing = [...this.sessions].flatMap(([sessionId, { senders }]) =>
      [...senders].map((contextId) =>
        this.pipe.call(sessionId, 'Runtime.evaluate', { expression: `${FINISH}()`, contextId, awaitPromise: true }),
      ),
    );
    await Promise.all(finishing);
  }

  private intercept({ method, params, sessionId }: DevToolsEvent): boolean {
    const session = this.sessions.get(sessionId);
    if (method === 'Target.attachedToTarget') {
      const { type, targetId } = params.targetInfo;
      if (WORKERS.includes(type)) {
        this.joinWorker(params.sessionId, targetId, sessionId);
        return true;
      }
      if (DOCUMENTS.includes(type)) this.joinDocument(params.sessionId, targetId);
    } else if (method === 'Target.detachedFromTarget') this.sessions.delete(params.sessionId);
    else if (method === 'Runtime.bindingCalled' && params.name === SEND) {
      const contextId = params.executionContextId;
      session?.senders.add(contextId);
      this.onMessage(params.payload);
      this.pipe.call(sessionId, 'Runtime.evaluate', { expression: `${CONFIRM}()`, contextId });
      return true;
    } else if (method === 'Debugger.paused' && session?.isWorker) {
      for (const expression of this.sources) this.pipe.call(sessionId, 'Runtime.evaluate', { expression });
      this.pipe.call(sessionId, 'Debugger.disable');
    }
    return session?.isWorker ?? false;
  }

  /** Playwright's own commands follow these, and the last of them lets the document run. */
  private joinDocument(sessionId: string, targetId: string): void {
    this.sessions.set(sessionId, { targetId, isWorker: false, senders: new Set() });
    for (const source of this.sources) {
      this.pipe.call(sessionId, 'Page.addScriptToEvaluateOnNewDocument', { source, runImmediately: true });
    }
    // After them, as a new tab's first context is made only when something runs in it.
    this.pipe.call(sessionId, 'Runtime.addBinding', { name: SEND });
  }

  private joinWorker(sessionId: string, targetId: string, parent: string | undefined): void {
    // A service worker is announced by the browser, and again by each of its pages.
    if ([...this.sessions.values()].some((session) => session.targetId === targetId)) {
      this.pipe.call(parent, 'Target.detachFromTarget', { sessionId });
      return;
    }
    this.sessions.set(sessionId, { targetId, isWorker: true, senders: new Set() });
    const send = (method: string, params?: object): void => void this.pipe.call(sessionId, method, params);
    send('Runtime.enable');
    send('Runtime.addBinding', { name: SEND });
    send('Target.setAutoAttach', { autoAttach: true, waitForDebuggerOnStart: true, flatten: true });
    // A worker that waits for the debugger still lacks globals such as setTimeout. They are there at its first script.
    send('Debugger.enable');
    send('Debugger.setInstrumentationBreakpoint', { instrumentation: 'beforeScriptExecution' });
    send('Runtime.runIfWaitingForDebugger');
  }
}

/** A new tab or frame keeps its global object when its first real document replaces the empty one. */
function runningOnce(script: string, index: number): string {
  return `globalThis[Symbol.for('wgtune script ${index}')] ??= ((() => {\n${script}\n})(), true);`;
}
