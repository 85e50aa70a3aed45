import type { Pause } from '../device/pacer.js';

export type State = 'ready' | 'opening' | 'connecting' | 'idle' | 'tuning' | 'stopped' | 'blocked';

export interface Status {
  state: State;
  title: string;
  detail: string;
}

export const STATUSES = {
  ready: { state: 'ready', title: 'Ready', detail: 'Nothing runs until you press Start.' },
  opening: { state: 'opening', title: 'Opening the GPU', detail: 'This takes a moment.' },
  connecting: { state: 'connecting', title: 'Connecting', detail: 'The page is calling the service.' },
  reconnecting: {
    state: 'connecting',
    title: 'Not connected',
    detail: 'The page keeps trying. A job goes on where it stopped.',
  },
  idle: { state: 'idle', title: 'Waiting for a job', detail: 'This device is in the pool. Keep the tab in front.' },
  trials: { state: 'tuning', title: 'Tuning', detail: 'Configs are being checked and timed.' },
  finals: { state: 'tuning', title: 'Tuning', detail: 'The fastest configs are being timed again.' },
  audit: { state: 'tuning', title: 'Tuning', detail: 'The leaders are being checked for races and overruns.' },
  stopped: { state: 'stopped', title: 'Stopped', detail: 'A job that was under way goes on if you start again.' },
  noSecret: {
    state: 'blocked',
    title: 'The link is incomplete',
    detail: 'Open all of it, with the part after #. "wgtune invite" makes a new one.',
  },
  insecure: {
    state: 'blocked',
    title: 'WebGPU needs HTTPS',
    detail:
      'Give the service a certificate and open an https link, or forward its port to this device and open it as localhost.',
  },
  noWebGpu: {
    state: 'blocked',
    title: 'This browser has no WebGPU',
    detail:
      'Open the link in a recent Chrome, Edge, Firefox or Safari. On Linux, and in Safari before 26, WebGPU may have to be turned on in the settings.',
  },
  noAdapter: {
    state: 'blocked',
    title: 'The GPU cannot be opened',
    detail: "Turn on graphics acceleration in the browser's settings, update the GPU's driver, or restart the browser.",
  },
  outdated: { state: 'blocked', title: 'The service has been updated', detail: 'Load this page again.' },
  refused: { state: 'blocked', title: 'The invitation is not valid', detail: 'Ask for a new link.' },
  replaced: { state: 'stopped', title: 'Another tab has taken over', detail: 'Start again to use this one instead.' },
} satisfies Record<string, Status>;

const PAUSES: Record<Pause, Pick<Status, 'title' | 'detail'>> = {
  hidden: { title: 'Paused', detail: 'Times from a hidden tab would mislead. Bring it to the front.' },
  cooling: { title: 'Cooling down', detail: 'The device has slowed, so it rests for a few seconds.' },
};
const RUNNING: State[] = ['opening', 'connecting', 'idle', 'tuning'];

export function element(id: string): HTMLElement {
  return document.getElementById(id) as HTMLElement;
}

/** What the page shows. All that comes from elsewhere goes in as text. */
export class View {
  private status: Status = STATUSES.ready;
  private pause: Pause | undefined;
  private readonly facts = new Map<string, HTMLElement>();

  /** `cause` goes before the status's own advice. */
  show(status: Status, cause = ''): void {
    this.status = { ...status, detail: `${cause} ${status.detail}`.trim() };
    this.draw();
  }

  showPause(pause: Pause | undefined): void {
    this.pause = pause;
    this.draw();
  }

  /** The bar never moves by itself: an animation would take the GPU in the middle of timed runs. */
  showProgress(done: number, planned: number): void {
    Object.assign(element('progress'), { max: Math.max(1, planned), value: done });
  }

  showFact(name: string, text: string): void {
    let value = this.facts.get(name);
    if (!value) {
      value = document.createElement('dd');
      element('facts').append(Object.assign(document.createElement('dt'), { textContent: name }), value);
      this.facts.set(name, value);
    }
    value.textContent = text;
  }

  private draw(): void {
    const { state } = this.status;
    const pause = state === 'tuning' ? this.pause : undefined;
    const { title, detail } = pause ? PAUSES[pause] : this.status;
    document.title = `${title} · wgtune`;
    element('card').dataset.state = state;
    element('status').textContent = title;
    element('detail').textContent = detail;
    element('progress').hidden = state !== 'tuning' || !!pause;
    element('start').hidden = state !== 'ready' && state !== 'stopped';
    element('stop').hidden = !RUNNING.includes(state);
  }
}
