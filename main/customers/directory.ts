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

/** Two spellings are the same name when their keys are equal: case, width, script and spaces aside. */
export function nameKey(name: string): string {
  return fold(name).replace(/\s+/g, '');
}

/** Finds customers by name or alias. */
export class CustomerDirectory {
  private readonly byKey = new Map<string, Customer>();
  private longestKey = 0;

  constructor(readonly customers: readonly Customer[]) {
    // Names go in first, so that an alias never hides another customer's name.
    for (const customer of customers) this.add(customer.customer, customer);
    for (const customer of customers) for (const alias of customer.aliases) this.add(alias, customer);
  }

  byName(name: string): Customer | undefined {
    return this.byKey.get(nameKey(name));
  }

  /** Known customers in `text`, left to right. The longest name wins, and none matches inside a Latin word. */
  mentionsIn(text: string): Mention[] {
    const plain = fold(text);
    const mentions: Mention[] = [];
    for (let start = 0; start < plain.length; start++) {
      const mention = this.longestAt(plain, start);
      if (!mention) continue;
      mentions.push(mention);
      start = mention.end - 1;
    }
    return mentions;
  }

  private longestAt(plain: string, start: number): Mention | undefined {
    const splitsWord = (at: number) => isLatin(plain[at - 1]) && isLatin(plain[at]);
    if (plain[start] === ' ' || splitsWord(start)) return undefined;
    let longest: Mention | undefined;
    let key = '';
    for (let end = start + 1; end <= plain.length && key.length < this.longestKey; end++) {
      if (plain[end - 1] === ' ') continue;
      key += plain[end - 1];
      const customer = this.byKey.get(key);
      if (customer && !splitsWord(end)) longest = { customer, start, end };
    }
    return longest;
  }

  private add(name: string, customer: Customer): void {
    const key = nameKey(name);
    if (!key || this.byKey.has(key)) return;
    this.byKey.set(key, customer);
    this.longestKey = Math.min(MAX_NAME_LENGTH, Math.max(this.longestKey, key.length));
  }
}
