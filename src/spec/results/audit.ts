import type { Notice } from './job.js';

/** What the audit made of an ok trial. One that it failed is `wrong-result` instead. */
export interface Audit {
  /** `hazardous` is kept only where no config passed, and `passed-over` was beyond the audit's bounds and cannot win. */
  verdict: 'passed' | 'hazardous' | 'passed-over';
  warnings: Notice[];
  /** Races were sought on only a part of the memory. */
  isSampled?: boolean;
}
