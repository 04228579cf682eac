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

/** Every word of the rules, filed under its first character. */
export class Lexicon {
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

  /** The words that may start here. None starts inside a Latin word or a number. */
  private filedFor(plain: string, start: number): readonly Entry[] {
    const initial = plain.charAt(start);
    const filed = this.byInitial.get(initial) ?? NO_ENTRIES;
    if (isLetter(initial)) return isLetter(plain[start - 1]) ? NO_ENTRIES : filed;
    if (!isDigit(initial)) return filed;
    return isDigit(plain[start - 1]) ? NO_ENTRIES : filed.concat(this.byInitial.get(ANY_NUMBER) ?? []);
  }

  private add(words: string[], sense: Sense): void {
    // One conversion for the whole list is much quicker, in a cold process, than one for each word.
    for (const word of spelling(words.join('|')).split('|')) {
      const filed = this.byInitial.get(word.charAt(0));
      if (filed) filed.push({ word, sense });
      else this.byInitial.set(word.charAt(0), [{ word, sense }]);
    }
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
  return isLetter(plain[at]) ? -1 : at;
}

const lexicons = new WeakMap<Rules, Lexicon>();

/** Built once for each reading of the rules. */
export function lexiconOf(rules: Rules): Lexicon {
  const lexicon = lexicons.get(rules) ?? new Lexicon(rules);
  lexicons.set(rules, lexicon);
  return lexicon;
}
