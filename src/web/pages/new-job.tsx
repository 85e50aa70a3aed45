import type { VNode } from 'preact';
import { api } from '../api.js';
import { Alert, Note, PageTitle } from '../components/basics.js';
import { useModule } from '../state/use-module.js';
import { useRead } from '../state/use-read.js';

const POLL_MS = 5000;

export function NewJobPage(): VNode {
  const { value: form, error } = useModule(() => import('../new-job/form.js'));
  const { value: devices } = useRead('devices', api.devices, () => POLL_MS);
  return (
    <>
      <PageTitle title="New job" />
      {devices && !devices.some(({ online }) => online) && (
        <p class="notice">No device is online, so a job will wait for one.</p>
      )}
      {form ? <form.JobForm /> : error ? <Alert>{error.message}</Alert> : <Note>Loading…</Note>}
    </>
  );
}
