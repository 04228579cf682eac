import { isDictionaryLoaded } from '../platform/word-edges.ts';
import { choose, type Weights } from './choice.ts';
import { customerOptions, MAX_OPTIONS, mayBeWord, runsOn, type CustomerOption } from './customer-options.ts';
import { WORST_CASE } from './dictionary.ts';
import type { Lexicon } from './lexicon.ts';
import { isChinese } from './name-spans.ts';
import type { Token } from './tokens.ts';

/** No customer is better than an invented one. */
const MIN_PROBABILITY = 0.6;
/** How sure the choice of a known customer must be where another name could be meant. */
const MIN_AMONG_RIVALS = 0.9;
/** With no rival, a known name needs less evidence, since its claim is checked by rule afterwards. */
const KNOWN_HEAD_START = 1.5;
/** So does a new name that the PM announces as one. */
const ANNOUNCED_HEAD_START = 4;
/** A new name is a rival if it would be this likely without the known ones. */
const MIN_RIVAL = 0.9;

const isKnown = ({ features }: CustomerOption) => features.includes('is:known');

/** The likeliest customer, unless it is in doubt. */
export function chooseCustomer(options: CustomerOption[], weights: Weights): CustomerOption | undefined {
  const known = options.filter(isKnown);
  const chosen = choose(options, weights);
  const isLikely = chosen && chosen.probability >= MIN_PROBABILITY;
  if (isLikely && (!isKnown(chosen.option) || chosen.probability >= MIN_AMONG_RIVALS)) return chosen.option;

  const announced = choose(
    options.filter(({ isAnnounced }) => isAnnounced),
    weights,
    ANNOUNCED_HEAD_START,
  );
  if (announced) return announced.option;

  const newcomer = choose(
    options.filter((option) => !isKnown(option)),
    weights,
  );
  const hasRivals =
    new Set(known.map(({ answer }) => answer)).size > 1 || (newcomer?.probability ?? 0) >= MIN_RIVAL;
  return hasRivals ? undefined : choose(known, weights, KNOWN_HEAD_START)?.option;
}

/** The system's dictionary takes a cold hook longer to load than all the rest, so it is loaded only if it could change the answer. */
export function findCustomer(
  text: string,
  tokens: Token[],
  lexicon: Lexicon,
  weights: Weights,
): CustomerOption | undefined {
  const settled = !isDictionaryLoaded() && withoutDictionary(text, tokens, lexicon, weights);
  return settled ? settled.customer : chooseCustomer(customerOptions(text, tokens, lexicon), weights);
}

/** The answer, if it is the same with every new Chinese name ruled out as with all of them pulling together. */
export function withoutDictionary(text: string, tokens: Token[], lexicon: Lexicon, weights: Weights) {
  const mayBeSubject = ({ kind, start, end }: Token, at: number) =>
    kind === 'customer' && mayBeWord(text.slice(start, end)) && runsOn(tokens, at);
  if (tokens.some(mayBeSubject)) return undefined;
  const options = customerOptions(text, tokens, lexicon, WORST_CASE);
  if (options.length >= MAX_OPTIONS) return undefined;

  const isFirm = (option: CustomerOption) => isKnown(option) || !isChinese(option.answer);
  const customer = chooseCustomer(options.filter(isFirm), weights);
  const together = options.map((option) => (isFirm(option) ? option : { ...option, answer: '' }));
  const isSame = chooseCustomer(together, weights) === customer;
  // A known name that lost as an everyday word may win if it is none.
  return isSame && (customer || !options.some(isKnown)) ? { customer } : undefined;
}
