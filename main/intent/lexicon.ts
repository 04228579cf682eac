import type { Rules } from './rules-schema.ts';

/** What a word of the rules stands for. */
interface Sense {
  /** A cue's kind, or `phrase`, `lineHint`, `companion`, `keyword` or `domainHint`. */
  kind: string;
  /** The line's category or the domain's name. */
  topic?: string;
}

export interface Match extends Sense {
  word: string;
  start: number;
  end: number;
}

interface Entry {
  word: string;
  sense: Sense;
}

const NO_ENTRIES: readonly Entry[] = [];
/** A word of a line or domain beats a cue of the same length. */
const TOPIC_WORTH = 1.5;

const ANY_NUMBER = '#';
const GAPS = /[ _-]/g;

const isGap = (character = '') => character === ' ' || character === '-' || character === '_';
const isDigit = (character = '') => character >= '0' && character <= '9';
const isLetter = (character = '') => character >= 'a' && character <= 'z';

/** A word as it is matched: `SWE-bench`, `swe bench` and `swebench` are one. */
export const spelling = (word: string) => word.toLowerCase().replace(GAPS, '');

/** Finds the words of the rules in a text. */
export class Lexicon {
  /** Every word, between bars, and where in it each list ends. */
  private words = '|';
  private readonly lists: { end: number; sense: Sense }[] = [];
  private readonly wordsOfKind = new Map<string, string>();
  private readonly byInitial = new Map<string, Entry[]>();

  /** Where two lists hold the same word, the earlier one decides. */
  constructor({ lines, domains, cues }: Rules) {
    for (const { category: topic, phrases, hints, companions } of lines) {
      this.add(phrases, { kind: 'phrase', topic });
      this.add(hints, { kind: 'lineHint', topic });
      this.add(companions, { kind: 'companion', topic });
    }
    for (const { name: topic, keywords, hints } of domains) {
      this.add(keywords, { kind: 'keyword', topic });
      this.add(hints, { kind: 'domainHint', topic });
    }
    for (const [kind, words] of Object.entries(cues)) this.add(words, { kind });
  }

  /**
   * The words of folded text, left to right. Where words overlap, the cut with the longest ones wins:
   * 做法律 is 做 and 法律, not 做法, and 输出题目 holds no 出题.
   */
  wordsIn(plain: string): Match[] {
    const worth = new Float32Array(plain.length + 1);
    const best = new Map<number, Match>();
    for (let start = plain.length - 1; start >= 0; start--) {
      worth[start] = worth[start + 1] ?? 0;
      for (const { word, sense } of this.filedFor(plain, start)) {
        const end = endOf(word, plain, start);
        if (end < 0) continue;
        const total = (end - start) ** 2 * (sense.topic ? TOPIC_WORTH : 1) + (worth[end] ?? 0);
        if (total <= (worth[start] ?? 0)) continue;
        worth[start] = total;
        best.set(start, { kind: sense.kind, topic: sense.topic, word, start, end });
      }
    }
    const words: Match[] = [];
    for (const match of [...best.values()].reverse()) {
      if (match.start >= (words.at(-1)?.end ?? 0)) words.push(match);
    }
    return words;
  }

  /** Whether a kind of cue lists a word, even one that an earlier list decides: 保险 is a keyword and a `trade`. */
  isListed(kind: string, word = ''): boolean {
    return word !== '' && `|${this.wordsOfKind.get(kind)}`.includes(`|${word}|`);
  }

  /** The words that may start here. None starts inside a Latin word or a number. */
  private filedFor(plain: string, start: number): readonly Entry[] {
    const initial = plain.charAt(start);
    if (isLetter(initial) && isLetter(plain[start - 1])) return NO_ENTRIES;
    if (!isDigit(initial)) return this.under(initial);
    return isDigit(plain[start - 1]) ? NO_ENTRIES : [...this.under(initial), ...this.under(ANY_NUMBER)];
  }

  // Filing all the words would take a cold hook milliseconds, and a prompt needs few of them.
  private under(initial: string): Entry[] {
    let entries = this.byInitial.get(initial);
    if (entries) return entries;
    this.byInitial.set(initial, (entries = []));
    let list = 0;
    for (let at = -1; (at = this.words.indexOf(initial, at + 1)) >= 0;) {
      if (this.words[at - 1] !== '|') continue;
      while (at >= (this.lists[list]?.end ?? Infinity)) list++;
      const word = this.words.slice(at, this.words.indexOf('|', at));
      const sense = this.lists[list]?.sense;
      if (sense && word) entries.push({ word, sense });
    }
    return entries;
  }

  private add(words: string[], sense: Sense): void {
    const spelled = `${spelling(words.join('|'))}|`;
    this.wordsOfKind.set(sense.kind, spelled);
    this.words += spelled;
    this.lists.push({ end: this.words.length, sense });
  }
}

/** Where `word` ends if it stands at `start`, or -1. An English word may be plural. */
function endOf(word: string, plain: string, start: number): number {
  let at = start;
  for (let index = 0; index < word.length; index++) {
    if (index > 0 && isGap(plain[at])) at++;
    if (word[index] === ANY_NUMBER && isDigit(plain[at])) {
      while (isDigit(plain[at]) || (plain[at] === '-' && isDigit(plain[at + 1]))) at++;
    } else if (word[index] === plain[at]) at++;
    else return -1;
  }
  if (!isLetter(plain[at - 1])) return at;
  if (plain[at] === 's' && word.length > 2) at++;
  // Digits may be part of a name: Start2Go.
  return isLetter(plain[at]) || (isDigit(plain[at]) && /^\d+[a-z]{2}/.test(plain.slice(at, at + 8)))
    ? -1
    : at;
}

const lexicons = new WeakMap<Rules, Lexicon>();

/** Built once for each reading of the rules. */
export function lexiconOf(rules: Rules): Lexicon {
  const lexicon = lexicons.get(rules) ?? new Lexicon(rules);
  lexicons.set(rules, lexicon);
  return lexicon;
}
