export const NO_BACKGROUND_NETWORKING = [
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];
const NO_PROMPTS = [
  '--no-default-browser-check',
  '--disable-search-engine-choice-screen',
  '--password-store=basic',
  '--use-mock-keychain',
];
const NO_EXTRAS = [
  '--disable-extensions',
  '--disable-component-extensions-with-background-pages',
  '--disable-breakpad',
];
/** The page goes on while the user looks at the terminal, and one that is left is not kept frozen. */
const NO_PAUSES = [
  '--disable-background-timer-throttling',
  '--disable-backgrounding-occluded-windows',
  '--disable-renderer-backgrounding',
  '--disable-back-forward-cache',
];
/** The first lets Chromium fall back to SwiftShader. Without the second, it rounds timestamps to 100 µs. */
const WEBGPU = ['--enable-unsafe-webgpu', '--enable-webgpu-developer-features'];

export function standardArguments(headless: boolean): string[] {
  return [
    ...[NO_BACKGROUND_NETWORKING, NO_PROMPTS, NO_EXTRAS, NO_PAUSES, WEBGPU].flat(),
    ...(headless ? ['--headless', '--mute-audio', '--disable-popup-blocking', '--disable-dev-shm-usage'] : []),
    // Chromium refuses to start its sandbox as root.
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
  ];
}
