/** Puts a page's checksum, or its error, on the page, and posts it to the server. */
export async function show(pendingChecksum) {
  const text = await pendingChecksum.then(
    (sum) => `checksum ${sum}`,
    (error) => `failed: ${error.stack ?? error}`,
  );
  document.body.append(text);
  await fetch('/result', { method: 'POST', body: text });
}
