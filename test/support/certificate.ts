import { execFileSync } from 'node:child_process';
import { createHash, X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';

/** Writes a self-signed certificate for loopback and wgtune.test. Gives the hash by which Chromium can trust it. */
export function writeCertificate(cert: string, key: string): string {
  const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=wgtune -addext'.split(' ');
  const names = 'subjectAltName=IP:127.0.0.1,DNS:wgtune.test';
  execFileSync('openssl', [...request, names, '-keyout', key, '-out', cert], { stdio: 'ignore' });
  const publicKey = new X509Certificate(readFileSync(cert)).publicKey.export({ type: 'spki', format: 'der' });
  return createHash('sha256').update(publicKey).digest('base64');
}
