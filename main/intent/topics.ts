import { fold } from '../platform/fold.ts';
import { lexiconOf } from './lexicon.ts';
import type { Rules } from './rules-schema.ts';

export interface Topics {
  categories: Map<string, number>;
  domains: Map<string, number>;
}

/** How many times any text mentions each line's phrases and each domain's keywords. Hints do not count. */
export function topicsIn(text: string, rules: Rules): Topics {
  const topics: Topics = { categories: new Map(), domains: new Map() };
  for (const { kind, topic } of lexiconOf(rules).wordsIn(fold(text))) {
    if (!topic || (kind !== 'phrase' && kind !== 'keyword')) continue;
    const counts = kind === 'phrase' ? topics.categories : topics.domains;
    counts.set(topic, (counts.get(topic) ?? 0) + 1);
  }
  return topics;
}
