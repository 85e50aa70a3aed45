import { invalid } from '../spec/invalid.js';
import { quote } from '../util/suggest.js';

const DEFAULT_PORTS: Record<string, string> = { 'http:': '80', 'https:': '443' };
const ENTRY = /^(\[[0-9a-f:.]+\]|[^\s:/\\@?#*[\]]+)(?::(\d+))?$/i;

/** The hosts that the operator lets webhooks go to. */
export class WebhookHosts {
  private readonly allowed: ReadonlySet<string>;

  /** Takes `host` (any port) and `host:port`, separated by commas. */
  constructor(list = '') {
    const entries = list.split(',').map((entry) => entry.trim());
    this.allowed = new Set(entries.filter(Boolean).map(normalise));
  }

  get isEmpty(): boolean {
    return this.allowed.size === 0;
  }

  /** Why nothing may be sent to a URL. It quotes no more than the host, so it can be logged. */
  refusal(text: string): string | undefined {
    const url = URL.canParse(text) && !/[\s\p{Cc}\p{Surrogate}]/u.test(text) ? new URL(text) : undefined;
    const defaultPort = url && DEFAULT_PORTS[url.protocol];
    if (!url || !defaultPort) return 'This must be an http or https URL.';
    if (this.allowed.has(url.hostname) || this.allowed.has(`${url.hostname}:${url.port || defaultPort}`)) return;
    return `Webhooks to ${quote(url.host)} are not allowed. The operator lists hosts in WGTUNE_WEBHOOK_HOSTS.`;
  }

  /** Throws `InvalidJob` for a `callbackUrl` that is refused. */
  check(callbackUrl: string | undefined): void {
    const refusal = callbackUrl === undefined ? undefined : this.refusal(callbackUrl);
    if (refusal) throw invalid('/callbackUrl', refusal);
  }
}

/** Spelt as the URL parser spells it, which is also what a request connects to. */
function normalise(entry: string, index: number): string {
  const [, host, port] = ENTRY.exec(entry) ?? [];
  if (!host || !URL.canParse(`http://${entry}`))
    throw new Error(`Entry ${index + 1} of WGTUNE_WEBHOOK_HOSTS must be a host or host:port, with no scheme or *.`);
  const { hostname } = new URL(`http://${entry}`);
  return port ? `${hostname}:${Number(port)}` : hostname;
}
