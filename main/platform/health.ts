import type { Words } from './problem.ts';

/** One line of `doctor`, and of the health list in Settings. */
export interface Check {
  id: string;
  title: Words;
  level: 'ok' | 'warning' | 'fault';
  /** What was found and, unless all is well, the remedy. */
  detail: Words;
  /** What the repair button does, where the app can apply the remedy itself. */
  repair?: 'install' | 'reindex' | 'fetchModel';
}
