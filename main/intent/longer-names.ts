import { nameKey } from '../customers/name-finder.ts';
import { wordsAcross } from '../platform/word-edges.ts';
import { kindOf } from './features.ts';
import type { Lexicon } from './lexicon.ts';
import { isReference } from './references.ts';
import { isPlain, namesDomain, namesLine, type Token } from './tokens.ts';

/** How many tokens a name may add on either side of a known one. */
const MAX_ADDED = 4;
/** After a trade's word, these show that it began a subject: 数据[分析], 医疗[方向], 医疗[报告]. */
const IN_A_SUBJECT = new Set('subject discipline companion technology code office company latin'.split(' '));
const BEFORE_A_NAME = new Set(['for', 'client', 'colon']);
const AFTER_A_NAME = new Set(['make', 'pause', 'edge']);

/**
 * Turns a known name inside another company's (华岳地产, Veyra Robotics) into a customer token with no registry row.
 * This is a rule and not a learned choice, because a mistake shows one customer's material to another.
 */
export function withLongerNames(text: string, words: Token[], lexicon: Lexicon): Token[] {
  let tokens = words;
  for (let at = 0; at < tokens.length; at++) {
    const known = tokens[at];
    if (known?.kind !== 'customer') continue;
    const to = endOfName(text, tokens, at, lexicon);
    const prefix = prefixOf(tokens, at);
    // A place alone changes nothing: 北京华岳 is 华岳.
    if (to === at + 1 && prefix.every(isPlace)) continue;
    if (isReference(text, known)) continue;
    const [start, end] = [(prefix[0] ?? known).start, (tokens[to - 1] ?? known).end];
    // 砚池智能科技 is still 北京砚池智能科技有限公司.
    if (nameKey(known.customer?.customer ?? '').includes(nameKey(text.slice(start, end)))) continue;
    at -= prefix.length;
    tokens = tokens.toSpliced(at, to - at, { ...known, customer: undefined, holders: undefined, start, end });
  }
  return tokens;
}

const isPlace = ({ kind }: Token) => kind === 'place';
const isJoined = (tokens: Token[], at: number) => tokens[at - 1]?.end === tokens[at]?.start;

/** The characters before a known name that look like part of one (东方维拉) or stand where one starts (给新华岳). */
function prefixOf(tokens: Token[], at: number): Token[] {
  const opener = tokens[at - 1];
  const mayOpen = opener?.word.length === 1 && (isPlain(opener) || opener.kind === 'fresh');
  if (mayOpen && isJoined(tokens, at) && BEFORE_A_NAME.has(kindOf(tokens[at - 2]))) return [opener];
  let from = at;
  while (at - from < MAX_ADDED && isJoined(tokens, from) && isPlain(tokens[from - 1])) from--;
  while (tokens[from]?.kind === 'plain') from++;
  const prefix = tokens.slice(from, at);
  return prefix.length > 1 || prefix.every(isPlace) ? prefix : [];
}

/** The token after the name that starts with the known one `at`. A legal form alone (青穗公司) adds nothing. */
function endOfName(text: string, tokens: Token[], at: number, lexicon: Lexicon): number {
  const added: Token[] = [];
  let to = at + 1;
  if (text.endsWith('公司', tokens[at]?.end)) return to;
  for (const token of tokens.slice(to, to + MAX_ADDED)) {
    const next = at + added.length + 2;
    const isCapitalised = /^[A-Z][a-z]/.test(text.slice(token.start, token.end).normalize('NFKC'));
    const isEnglishName = isCapitalised && (token.kind === 'latin' || namesDomain(token));
    const runsOn = isJoined(tokens, next - 1) && (isPlain(token) || namesDomain(token));
    const isEnding = token.kind === 'company' && (isJoined(tokens, next - 1) || /^[a-z]/.test(token.word));
    if (!isEnding && !isEnglishName && !runsOn) break;

    if (lexicon.isListed('legalForm', token.word)) {
      if (added.some(({ word }) => !lexicon.isListed('legalForm', word))) to = next;
    } else if (isEnglishName || lexicon.isListed('trade', token.word)) {
      if (lexicon.isListed('institution', token.word) || !beginsSubject(tokens, next - 1)) to = next;
    } else if (token.kind === 'company') to = next;
    added.push(token);
  }
  const last = at + added.length;
  const rest = tokens.slice(to, last + 1).filter(({ word }) => !lexicon.isListed('legalForm', word));
  if (rest.length === 0 || beginsSubject(tokens, last)) return to;
  // What is left belongs to the name if it looks it (智训[通]) or stands where one does: 给华岳[小贷]做.
  const looksIt = rest.every(isPlain) && rest.some(({ kind }) => kind === 'nameLetter');
  const isOwner = rest.every(isPlain) && tokens[last + 1]?.word === '的' && !namesLine(tokens[last + 2]);
  const isIntroduced =
    BEFORE_A_NAME.has(kindOf(tokens[at - 1])) && AFTER_A_NAME.has(kindOf(tokens[last + 1]));
  const isWord = rest.length > 1 || rest.some(({ word }) => word.length > 1);
  return looksIt || (isWord && (isOwner || isIntroduced)) ? last + 1 : to;
}

/** Whether a word runs on into a subject or a line's name (青穗[农业]教案), and so does not end a company's. */
function beginsSubject(tokens: Token[], at: number): boolean {
  const next = tokens[at + 1];
  // A domain's own name is a whole subject: 华岳证券[金融]教案.
  if (namesDomain(tokens[at]) && next && next.word === next.topic) return false;
  const sequel = tokens.find((token, index) => index > at && !isPlain(token));
  if (sequel !== next && sequel?.word === '的') return true;
  return namesLine(sequel) || namesDomain(sequel) || IN_A_SUBJECT.has(kindOf(sequel));
}

/** Words that stand beside a name, whatever the dictionary makes of the two: 对华岳 holds no 对华. */
const BESIDE_A_NAME = new Set('for filler make intend please accept we fresh job client'.split(' '));

/** Whether the known name at `at` is only some characters of ordinary words: 心[智训]练. */
export function isInsideWord(text: string, tokens: Token[], at: number): boolean {
  const isLoose = (token?: Token) =>
    /^[\u3400-\u9fff]$/.test(token?.word ?? '') && !BESIDE_A_NAME.has(kindOf(token));
  const name = tokens[at];
  const left = isJoined(tokens, at) && isLoose(tokens[at - 1]);
  const right = isJoined(tokens, at + 1) && isLoose(tokens[at + 1]);
  // The dictionary takes milliseconds to load, so it is asked last.
  if (!name || (!left && !right)) return false;
  const across = wordsAcross(text, name.start, name.end);
  return (left && across.start) || (right && across.end);
}
