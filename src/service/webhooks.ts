import type { Outbox } from '../store/jobs/outbox.js';
import { WebhookHosts } from '../webhooks/hosts.js';
import { WebhookSender } from '../webhooks/sender.js';
import { signingKey } from '../webhooks/signature.js';
import { createLog } from './log.js';
import type { Settings } from './settings.js';

export interface Webhooks {
  hosts: WebhookHosts;
  start(outbox: Outbox): void;
  stop(): Promise<void>;
}

/** Throws on bad settings. A process that allows no host leaves the outbox to those that do. */
export function configureWebhooks(settings: Settings): Webhooks {
  const hosts = new WebhookHosts(settings.WGTUNE_WEBHOOK_HOSTS);
  const key = hosts.isEmpty ? undefined : signingKey(settings.WGTUNE_WEBHOOK_SECRET);
  let sender: WebhookSender | undefined;
  return {
    hosts,
    start(outbox) {
      sender = key && new WebhookSender({ outbox, hosts, key, log: createLog(settings) });
    },
    stop: async () => sender?.stop(),
  };
}
