import { fold } from '../platform/fold.ts';

const isLatin = (character = '') => /[a-z0-9]/.test(character);

/** Word and WPS curl apostrophes and lengthen hyphens as people type. */
const plainOf = (text: string) => fold(text).replace(/[‘’]/g, "'").replace(/[‐–—]/g, '-');

/** Two spellings are the same name when their keys are equal: case, width, script and spaces aside. */
export function nameKey(name: string): string {
  return plainOf(name).replace(/[\s\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069]+/g, '');
}

const MAX_INITIALS = 4;

export const isInitials = (name: string) => /^[A-Z]{1,4}$/.test(name.normalize('NFKC'));

export interface FoundName {
  key: string;
  start: number;
  end: number;
}

/** Finds names in text, by their keys. */
export class NameFinder {
  constructor(
    /** Sorted. Each is a key, a space, and whatever its owner keeps with it. */
    readonly entries: string[],
    /** Initials such as AT or IT are also everyday words, so they count only when typed in capitals. */
    private readonly isOnlyInitials: (key: string) => boolean,
  ) {}

  entryOf(key: string): string | undefined {
    return this.firstStarting(`${key} `);
  }

  /** Left to right. The longest name wins, and none matches inside a Latin word. */
  namesIn(text: string): FoundName[] {
    const plain = plainOf(text);
    const names: FoundName[] = [];
    for (let start = 0; start < plain.length; start++) {
      const name = this.longestAt(text, plain, start);
      if (!name) continue;
      names.push(name);
      start = name.end - 1;
    }
    return names;
  }

  /** `text` with `filler` in place of each name. */
  replaceNames(text: string, filler: string): string {
    let rest = text;
    for (const { start, end } of this.namesIn(text).reverse())
      rest = rest.slice(0, start) + filler + rest.slice(end);
    return rest;
  }

  private longestAt(text: string, plain: string, start: number): FoundName | undefined {
    const splitsWord = (at: number) => isLatin(plain[at - 1]) && isLatin(plain[at]);
    if (plain[start] === ' ' || splitsWord(start)) return undefined;
    let longest: FoundName | undefined;
    let key = '';
    for (let end = start + 1; end <= plain.length; end++) {
      if (plain[end - 1] === ' ') continue;
      key += plain[end - 1];
      if (!this.firstStarting(key)) break;
      if (splitsWord(end) || !this.entryOf(key)) continue;
      if (key.length > MAX_INITIALS || isInitials(text.slice(start, end)) || !this.isOnlyInitials(key))
        longest = { key, start, end };
    }
    return longest;
  }

  private firstStarting(prefix: string): string | undefined {
    let low = 0;
    let high = this.entries.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.entries[middle] ?? '') < prefix) low = middle + 1;
      else high = middle;
    }
    const entry = this.entries[low];
    return entry?.startsWith(prefix) ? entry : undefined;
  }
}
