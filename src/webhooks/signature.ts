import { createHmac } from 'node:crypto';

const SECRET = /^whsec_([A-Za-z0-9+/]+={0,2})$/;
/** The least that Standard Webhooks allows. */
const MIN_KEY_BYTES = 24;

export function signingKey(secret = ''): Buffer {
  const key = Buffer.from(SECRET.exec(secret)?.[1] ?? '', 'base64');
  if (key.length >= MIN_KEY_BYTES) return key;
  throw new Error(
    `WGTUNE_WEBHOOK_HOSTS needs WGTUNE_WEBHOOK_SECRET: "whsec_" and ${MIN_KEY_BYTES} or more bytes in base64. ` +
      'Make one with: echo whsec_$(openssl rand -base64 32)',
  );
}

/** The headers of Standard Webhooks, version 1. */
export function signedHeaders(key: Buffer, id: string, body: string, nowMs = Date.now()): Record<string, string> {
  const timestamp = String(Math.floor(nowMs / 1000));
  const signature = createHmac('sha256', key).update(`${id}.${timestamp}.${body}`).digest('base64');
  return { 'webhook-id': id, 'webhook-timestamp': timestamp, 'webhook-signature': `v1,${signature}` };
}
