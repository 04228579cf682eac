import { fold } from '../platform/fold.ts';
import { lexiconOf } from './lexicon.ts';
import type { Rules } from './rules-schema.ts';

export interface Topics {
  categories: Map<string, number>;
  domains: Map<string, number>;
}

/** How many times any text mentions each line's phrases and each domain's keywords. Hints do not count. */
export function topicsIn(text: string, rules: Rules): Topics {
  const lexicon = lexiconOf(rules);
  const plain = fold(text);
  const topics: Topics = { categories: new Map(), domains: new Map() };
  for (let at = 0; at < plain.length; ) {
    const match = lexicon.longestAt(plain, at);
    at = match?.end ?? at + 1;
    if (!match?.topic) continue;
    const counts = { phrase: topics.categories, keyword: topics.domains }[match.kind];
    counts?.set(match.topic, (counts.get(match.topic) ?? 0) + 1);
  }
  return topics;
}
