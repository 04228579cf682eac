import { readFileSync } from 'node:fs';
import { resourcePath } from '../platform/program.ts';
import type { Weights } from './choice.ts';

type Learned = Record<'customer' | 'line' | 'domain', Weights>;

let learned: Learned | undefined;

/** What `npm run train` has learned. Read on first use, since most prompts name no line and never need it. */
export function learnedWeights(): Learned {
  return (learned ??= JSON.parse(readFileSync(resourcePath('intent-weights.json'), 'utf8')) as Learned);
}
