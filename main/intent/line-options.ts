import type { Option } from './choice.ts';
import { describe, kindOf, magnitude, surroundings } from './features.ts';
import type { Line, Rules } from './rules-schema.ts';
import { isPlain, namesDomain, namesLine, type Token } from './tokens.ts';

const MAX_OPTIONS = 8;
/** How many tokens on either side of a mention count as evidence about it. */
const REACH = 40;
/** Kinds that may describe the work, between a verb and the line's name: 做 [LegalCo 的合同法] 教案. */
const DESCRIBING = new Set([
  'latin',
  'number',
  'ordinary',
  'companion',
  'subject',
  'customer',
  'amount',
  'filler',
]);

const PEOPLE = new Set(['self', 'mine', 'we', 'others', 'life']);

export type LineOption = Option<Line> & { at: number };

/** The places where the prompt names a line or, failing that, a subject that the PM says they are doing. */
export function lineMentions(tokens: Token[], { lines }: Rules): { answer: Line; at: number }[] {
  const named = tokens.some(({ kind }) => kind === 'phrase');
  const bySubject = named ? undefined : lines.find((line) => line.bySubject);
  const mentions: { answer: Line; at: number }[] = [];
  let doingIn = -1;
  tokens.forEach((token, at) => {
    if (token.kind === 'self') doingIn = token.clause;
    const isSubject = token.kind === 'keyword' && token.clause === doingIn;
    if (isSubject) doingIn = -1;
    const answer = namesLine(token)
      ? lines.find((line) => line.category === token.topic)
      : isSubject && bySubject;
    if (answer) mentions.push({ answer, at });
  });
  // Where there are too many, hints give way to phrases.
  const strong = mentions.filter(({ at }) => tokens[at]?.kind !== 'lineHint');
  return [...new Set([...strong, ...mentions])].slice(0, MAX_OPTIONS);
}

/** Each mention of a line, with the evidence on whether the PM is starting that work. */
export function lineOptions(tokens: Token[], rules: Rules): LineOption[] {
  return lineMentions(tokens, rules).map(({ answer, at }) => ({
    answer,
    at,
    features: [...new Set([...nameFeatures(tokens, at), ...settingFeatures(tokens, at)])],
  }));
}

const describes = (token?: Token) =>
  isPlain(token) || namesDomain(token) || namesLine(token) || DESCRIBING.has(kindOf(token));

function nameFeatures(tokens: Token[], at: number): string[] {
  const mention = tokens[at];
  const kind = kindOf(mention);
  let [from, to] = [at, at + 1];
  while (at - from < REACH && describes(tokens[from - 1])) from--;
  while (to - at < REACH && describes(tokens[to])) to++;
  const [verb, sequel] = [tokens[from - 1], tokens[to]];
  const others = tokens.filter(
    (token) => token !== mention && (namesLine(token) || token.kind === 'companion'),
  );
  return [
    'any:',
    `quoted:${mention?.quoted}`,
    `size:${magnitude(tokens.length)}`,
    `verb:${kindOf(tokens[from - 2])} ${kindOf(verb)}`,
    `frame:${kindOf(verb)} ${kindOf(sequel)}`,
    `${kind} sequel:${kindOf(sequel)}`,
    `${kind} verb:${kindOf(verb)}`,
    ...describe('name', mention),
    ...describe('verb', verb),
    ...describe('sequel', sequel),
    ...surroundings(tokens, { from: at, to: at + 1 }),
    ...tokens.slice(from, at).map((token) => `${kind} described:${token.kind}`),
    ...others.map(
      (other) => `${kind} ${other.topic === mention?.topic ? 'backed' : 'rivalled'}:${other.kind}`,
    ),
  ];
}

function settingFeatures(tokens: Token[], at: number): string[] {
  const clause = tokens[at]?.clause ?? 0;
  const features = describe('opening', tokens[0]);
  const lastClause = tokens.findLast(({ kind }) => kind !== 'pause')?.clause;
  features.push(`doer:${kindOf(tokens.findLast((token, index) => index < at && PEOPLE.has(token.kind)))}`);
  const end = Math.min(tokens.length, at + REACH);
  for (let index = Math.max(0, at - REACH); index < end; index++) {
    const token = tokens[index];
    if (!token || index === at || token.kind === 'phrase') continue;
    const side = index < at ? 'before' : 'after';
    features.push(
      ...describe('near', token),
      `${token.clause === clause ? side : `clause ${side}`}:${token.kind}`,
      `pair:${token.kind} ${kindOf(tokens[index + 1])}`,
    );
    if (token.clause === lastClause) features.push(`finally:${token.kind}`);
  }
  return features;
}
