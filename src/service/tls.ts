import { createPrivateKey, X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { messageOf } from '../util/errors.js';
import type { Settings } from './settings.js';

/** The certificate and key for HTTPS, where the settings name them. Throws where they could not serve. */
export function readTls(settings: Settings): { cert: string; key: string } | undefined {
  const { WGTUNE_TLS_CERT: certPath, WGTUNE_TLS_KEY: keyPath } = settings;
  if (!certPath && !keyPath) return undefined;
  if (!certPath || !keyPath) throw new Error('HTTPS needs both WGTUNE_TLS_CERT and WGTUNE_TLS_KEY. Set the other too.');
  const [cert, certificate] = readPem(
    'WGTUNE_TLS_CERT',
    certPath,
    'a certificate',
    (text) => new X509Certificate(text),
  );
  const [key, privateKey] = readPem('WGTUNE_TLS_KEY', keyPath, 'a private key without a passphrase', (text) =>
    createPrivateKey({ key: text, passphrase: '' }),
  );
  if (!certificate.checkPrivateKey(privateKey))
    throw new Error(`WGTUNE_TLS_KEY, ${keyPath}, is not the key of the first certificate in ${certPath}.`);
  return { cert, key };
}

function readPem<T>(variable: string, path: string, what: string, parse: (text: string) => T): [string, T] {
  let text: string;
  try {
    text = new TextDecoder().decode(readFileSync(path));
  } catch (error) {
    if (path.includes('-----')) throw new Error(`${variable} must be the path of a file, not its contents.`);
    throw new Error(`${variable} names a file that cannot be read: ${messageOf(error)}.`);
  }
  try {
    return [text, parse(text)];
  } catch {
    throw new Error(`${variable} is ${path}, which must hold ${what}, in PEM form.`);
  }
}
