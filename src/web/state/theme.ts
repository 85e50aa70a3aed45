import { Cell } from './cell.js';

const STORAGE_KEY = 'wgtune-theme';
const prefersDark = matchMedia('(prefers-color-scheme: dark)');

function wanted(): string {
  return localStorage.getItem(STORAGE_KEY) ?? (prefersDark.matches ? 'dark' : 'light');
}

export const theme = new Cell(wanted());
theme.follow((value) => document.documentElement.setAttribute('data-theme', value));
prefersDark.addEventListener('change', () => theme.set(wanted()));

/** Choosing the system's theme goes back to following the system. */
export function switchTheme(): void {
  const isDark = theme.value !== 'dark';
  if (isDark === prefersDark.matches) localStorage.removeItem(STORAGE_KEY);
  else localStorage.setItem(STORAGE_KEY, isDark ? 'dark' : 'light');
  theme.set(wanted());
}
