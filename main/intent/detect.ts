import type { CustomerDirectory } from '../customers/directory.ts';
import { NO_INTENT, type Intent } from './intent.ts';
import { ownWords } from './prompt.ts';
import type { Rules } from './rules-schema.ts';
import { topicsIn } from './topics.ts';

export function detectIntent(prompt: string, rules: Rules, customers: CustomerDirectory): Intent {
  const text = ownWords(prompt);
  const opening = /^(?:我做|[为给帮])\s*([A-Z][a-z]\w+)?/.exec(text);
  const { categories, domains } = topicsIn(text, rules);
  const line = rules.lines.find(({ category }) => categories.has(category));
  if (!opening || !line) return NO_INTENT;
  const known = customers.mentionsIn(text)[0]?.customer.customer;
  return {
    category: line.category,
    skill: line.skill,
    domain: [...domains.keys()][0] ?? null,
    customer: known ?? opening[1] ?? null,
    isNewCustomer: !known && Boolean(opening[1]),
    confidence: 0.5,
    matchedPhrases: [opening[0]],
  };
}
