import { Membership } from './membership.js';
import { notebookFor } from './storage.js';
import { element, STATUSES, type Status, View } from './view.js';

const [secret = '', ...flags] = location.hash.slice(1).split('&');
const view = new View();

function obstacle(): Status | undefined {
  if (!isSecureContext) return STATUSES.insecure;
  if (!navigator.gpu) return STATUSES.noWebGpu;
  return secret ? undefined : STATUSES.noSecret;
}

function offerToJoin(): void {
  // A tab that was started or stopped stays so after a reload.
  const choice = notebookFor(secret, 'choice', () => sessionStorage);
  let membership: Membership | undefined;
  const start = (): void => {
    choice.write('start');
    membership = new Membership(secret, view);
    void membership.run();
  };
  element('start').addEventListener('click', start);
  element('stop').addEventListener('click', () => {
    choice.write('stop');
    membership?.stop();
  });
  if (choice.read() === 'start' || (flags.includes('autoStart') && choice.read() !== 'stop')) start();
  else view.show(STATUSES.ready);
}

element('host').textContent = location.host;
// Another invitation differs only in the fragment, and opening it would not load the page.
addEventListener('hashchange', () => location.reload());
const blocked = obstacle();
if (blocked) view.show(blocked);
else offerToJoin();
