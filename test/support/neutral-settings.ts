import { SETTABLE_LIMITS, variableOf } from '../../src/spec/limits.js';

/** A developer's own settings must not reach a test. The choice of software adapter does. */
export const NEUTRAL = {
  ...Object.fromEntries(SETTABLE_LIMITS.map((limit) => [variableOf(limit), ''])),
  HOST: '127.0.0.1',
  PORT: '0',
  WGTUNE_DATABASE_URL: '',
  WGTUNE_KEEP_TRIALS_DAYS: '',
  WGTUNE_KEEP_BLOBS_DAYS: '',
  WGTUNE_MACHINE: '',
  WGTUNE_LEASE_SECONDS: '',
  WGTUNE_WORKERS: '',
  WGTUNE_RUNNERS: '',
  WGTUNE_WEBHOOK_HOSTS: '',
  WGTUNE_WEBHOOK_SECRET: '',
  WGTUNE_TIMER: '',
  WGTUNE_API_KEYS: '',
  WGTUNE_API_KEY: '',
  WGTUNE_URL: '',
  WGTUNE_OPEN_TO_NETWORK: '',
  WGTUNE_PUBLIC_URL: '',
  WGTUNE_TLS_CERT: '',
  WGTUNE_TLS_KEY: '',
  WGTUNE_INVITATION_SECONDS: '',
  WGTUNE_MAX_GUESTS: '',
  WGTUNE_LOG_LEVEL: '',
  WGTUNE_DEVICE_MEMORY_MB: '',
};
