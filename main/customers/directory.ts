import { fold } from '../platform/fold.ts';

/** The part of a registry row that a briefing may use. */
export interface Customer {
  customer: string;
  aliases: string[];
  baseToken: string | null;
  /** Set instead of a token when the base is a local folder. */
  baseFolder: string | null;
}

export interface Mention {
  customer: Customer;
  start: number;
  end: number;
}

export const MAX_NAME_LENGTH = 100;

const isLatin = (character = '') => /[a-z0-9]/.test(character);

/** Word and WPS curl apostrophes and lengthen hyphens as people type. */
const plainOf = (text: string) => fold(text).replace(/[‘’]/g, "'").replace(/[‐–—]/g, '-');

/** Two spellings are the same name when their keys are equal: case, width, script and spaces aside. */
export function nameKey(name: string): string {
  return plainOf(name).replace(/[\s\u200b]+/g, '');
}

/**
 * A directory as two strings, which a cold process loads several times faster than thousands of objects.
 * `customers` has a line of tab-separated fields for each; `keys` has sorted `key position` lines.
 */
export interface PackedDirectory {
  customers: string;
  keys: string;
}

export function packDirectory(customers: readonly Customer[]): PackedDirectory {
  const owners = new Map<string, number>();
  const claim = (name: string, position: number) => {
    const key = nameKey(name);
    if (key && !owners.has(key)) owners.set(key, position);
  };
  // Names go in first, so that an alias never hides another customer's name.
  customers.forEach(({ customer }, position) => claim(customer, position));
  customers.forEach(({ aliases }, position) => aliases.forEach((alias) => claim(alias, position)));

  const lineOf = ({ customer, baseToken, baseFolder, aliases }: Customer) =>
    [customer, baseToken, baseFolder, ...aliases]
      .map((field) => field?.replace(/[\t\r\n]+/g, ' '))
      .join('\t');
  return {
    customers: customers.map(lineOf).join('\n'),
    keys: Array.from(owners, ([key, position]) => `${key} ${position}`)
      .sort()
      .join('\n'),
  };
}

/** Finds customers by name or alias. */
export class CustomerDirectory {
  private readonly keys: string[];
  private readonly lines: string[];
  private readonly unpacked = new Map<number, Customer>();
  private all: Customer[] | undefined;

  constructor(source: readonly Customer[] | PackedDirectory) {
    const { customers, keys } = 'customers' in source ? source : packDirectory(source);
    this.keys = keys.split('\n');
    this.lines = customers ? customers.split('\n') : [];
  }

  get customers(): readonly Customer[] {
    return (this.all ??= this.lines.map((_, position) => this.at(position)));
  }

  byName(name: string): Customer | undefined {
    return this.byKey(nameKey(name));
  }

  /** Known customers in `text`, left to right. The longest name wins, and none matches inside a Latin word. */
  mentionsIn(text: string): Mention[] {
    const plain = plainOf(text);
    const mentions: Mention[] = [];
    for (let start = 0; start < plain.length; start++) {
      const mention = this.longestAt(plain, start);
      if (!mention) continue;
      mentions.push(mention);
      start = mention.end - 1;
    }
    return mentions;
  }

  /** Customers with a name or alias whose key holds a match for `pattern`. */
  matching(pattern: RegExp): Customer[] {
    const entries = this.keys.filter((entry) => entry && pattern.test(entry));
    return [...new Set(entries.map((entry) => this.at(Number(entry.split(' ')[1]))))];
  }

  private longestAt(plain: string, start: number): Mention | undefined {
    const splitsWord = (at: number) => isLatin(plain[at - 1]) && isLatin(plain[at]);
    if (plain[start] === ' ' || splitsWord(start)) return undefined;
    let longest: Mention | undefined;
    let key = '';
    for (let end = start + 1; end <= plain.length; end++) {
      if (plain[end - 1] === ' ') continue;
      key += plain[end - 1];
      if (!this.firstStarting(key)) break;
      const customer = this.byKey(key);
      if (customer && !splitsWord(end)) longest = { customer, start, end };
    }
    return longest;
  }

  private byKey(key: string): Customer | undefined {
    const entry = this.firstStarting(`${key} `);
    return entry ? this.at(Number(entry.slice(key.length))) : undefined;
  }

  private firstStarting(prefix: string): string | undefined {
    let low = 0;
    let high = this.keys.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.keys[middle] ?? '') < prefix) low = middle + 1;
      else high = middle;
    }
    const entry = this.keys[low];
    return entry?.startsWith(prefix) ? entry : undefined;
  }

  private at(position: number): Customer {
    let found = this.unpacked.get(position);
    if (!found) {
      const [customer = '', token, folder, ...aliases] = (this.lines[position] ?? '').split('\t');
      found = { customer, aliases, baseToken: token || null, baseFolder: folder || null };
      this.unpacked.set(position, found);
    }
    return found;
  }
}
