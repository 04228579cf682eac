import type { Rules } from '../intent/rules-schema.ts';
import { topicsIn, type Topics } from '../intent/topics.ts';

/** A mention in a title or heading says what a lesson is about; it takes this many in the text to say as much. */
export const CERTAIN_MENTIONS = 3;

/** How strongly a passage speaks of each line and each domain, by name. */
export type Mentions = Record<keyof Topics, Record<string, number>>;

/** Counted while indexing: reading dozens of passages for each kick-off would take the hook too long. */
export function mentionsIn(headings: string, text: string, rules: Rules): Mentions {
  const [inHeadings, inText] = [topicsIn(headings, rules), topicsIn(text, rules)];
  const strengths = (kind: keyof Topics) => {
    const counts = inText[kind];
    for (const [name, count] of inHeadings[kind])
      counts.set(name, (counts.get(name) ?? 0) + count * CERTAIN_MENTIONS);
    return Object.fromEntries(counts);
  };
  return { categories: strengths('categories'), domains: strengths('domains') };
}

/** Changes whenever the mentions in the index need counting again. */
export function vocabularyOf({ lines, domains }: Rules): string {
  return JSON.stringify([
    lines.map((line) => [line.category, line.phrases]),
    domains.map((domain) => [domain.name, domain.keywords]),
  ]);
}
