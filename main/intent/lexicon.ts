import type { Rules } from './rules-schema.ts';

/** What a word of the rules stands for. */
export interface Sense {
  /** A cue's kind, or `phrase`, `lineHint`, `companion`, `keyword` or `domainHint`. */
  kind: string;
  /** The line's category or the domain's name. */
  topic?: string;
}

export interface Match extends Sense {
  word: string;
  end: number;
}

const ANY_NUMBER = '#';
const GAPS = /[ _-]/g;

const isGap = (character = '') => character === ' ' || character === '-' || character === '_';
const isDigit = (character = '') => character >= '0' && character <= '9';
const isLetter = (character = '') => character >= 'a' && character <= 'z';

/** A word as it is matched: `SWE-bench`, `swe bench` and `swebench` are one. */
export const spelling = (word: string) => word.toLowerCase().replace(GAPS, '');

/** Every word of the rules, filed under its first character. */
export class Lexicon {
  private readonly byInitial = new Map<string, { word: string; sense: Sense }[]>();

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

  /** The longest word that starts at `start` of folded text. None starts or ends inside a Latin word. */
  longestAt(plain: string, start: number): Match | undefined {
    const initial = plain.charAt(start);
    if (isLetter(initial) && isLetter(plain[start - 1])) return undefined;
    let longest = this.longestUnder(initial, plain, start);
    if (isDigit(initial) && !isDigit(plain[start - 1])) longest ??= this.longestUnder(ANY_NUMBER, plain, start);
    return longest;
  }

  private longestUnder(initial: string, plain: string, start: number): Match | undefined {
    let longest: Match | undefined;
    for (const { word, sense } of this.byInitial.get(initial) ?? []) {
      const end = endOf(word, plain, start);
      if (end > (longest?.end ?? start)) longest = { kind: sense.kind, topic: sense.topic, word, end };
    }
    return longest;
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
