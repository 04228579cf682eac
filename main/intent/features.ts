import type { Token } from './tokens.ts';

/** Tokens `from` up to, but without, `to`. */
export interface Span {
  from: number;
  to: number;
}

/**
 * A feature is `place:kind`, true of every word of that kind, or `place=word`, true of one word.
 * Training leans on the first sort, which is why a word added to the rules works untrained.
 */
export const isAboutOneWord = (feature: string) => feature.includes('=');

export const kindOf = (token?: Token) => token?.kind ?? 'edge';

/** The features of one token in a place. Domains and customers are told by their kind alone. */
export function describe(place: string, token?: Token): string[] {
  const kind = `${place}:${kindOf(token)}`;
  return token?.word && token.kind !== 'keyword' ? [kind, `${place}=${token.word}`] : [kind];
}

/** The two tokens on either side of a span. */
export function surroundings(tokens: Token[], { from, to }: Span): string[] {
  const [farLeft, left, right, farRight] = [tokens[from - 2], tokens[from - 1], tokens[to], tokens[to + 1]];
  return [
    `left:${kindOf(farLeft)} ${kindOf(left)}`,
    `right:${kindOf(right)} ${kindOf(farRight)}`,
    `between:${kindOf(left)} ${kindOf(right)}`,
    `left2:${kindOf(farLeft)}`,
    `right2:${kindOf(farRight)}`,
  ].concat(describe('left', left), describe('right', right));
}

/** Groups counts of a like size: 0, 1, 2–3, 4–7 and so on. */
export const magnitude = (count: number) => 32 - Math.clz32(count);
