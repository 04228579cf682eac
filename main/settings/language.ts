import type { Language } from '../platform/problem.ts';
import type { Settings } from './schema.ts';

export function languageOf(chosen: Settings['language'], systemLocale: string): Language {
  if (chosen !== 'system') return chosen;
  return systemLocale.startsWith('zh') ? 'zh' : 'en';
}
