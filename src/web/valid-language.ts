// Under a POSIX locale, browsers give a language such as "C". uPlot throws on that as it loads, and nothing is shown.
try {
  Intl.getCanonicalLocales(navigator.language);
} catch {
  Object.defineProperty(navigator, 'language', { value: 'en-US' });
}
