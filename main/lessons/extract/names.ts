import { isInitials, NameFinder, nameKey } from '../../customers/name-finder.ts';
import type { Identity } from '../../customers/name-history.ts';
import type { Rules } from '../../intent/rules-schema.ts';
import { wordsAcross } from '../../platform/word-edges.ts';
import type { Doubt, Evidence, Owner } from '../lesson.ts';
import { companiesIn, isNameLike, residueOf, shortNameOf, TRADE } from './company-words.ts';

const PROJECT_NUMBER =
  /(?<![A-Za-z])(?!CVE|ISO|IEC|IMG|DSC)[A-Z]{2,5}[-_]20\d\d[-_](?:\d{3,4}|\d\d(?![-_.]\d))(?!\d)/g;
const NOBODY =
  /^(|无|没有|通用|全部|所有|全体|团队|内部|不限|公共|所有客户|各客户|[-—/]+|n\/?a|none|null|all|any|general|internal)$/;
const UNNAMED = /某[\u3400-\u9fff]{0,4}(?:客户|甲方)/g;
const UNCLEAR = /某|待定|待确认|未知|不详|多家|[?？]|tbd|unknown/;

/** Whom one name stands for: a customer, several or a former one (a doubt), or nobody. */
export type Holder = { customer: string } | { doubt: Doubt } | null;

/** Whether a value, where a customer's name is expected, says that there is none. */
export const meansNobody = (words: string) => NOBODY.test(nameKey(words));

export const projectNumbersIn = (text: string): string[] => text.match(PROJECT_NUMBER) ?? [];

/** Every name by which a document may speak of a customer, with its holder. */
export function holdersByName(identities: Identity[]): Map<string, Holder> {
  const byNames = (namesOf: (identity: Identity) => string[]) => {
    const holders = new Map<string, [string, Identity[]]>();
    for (const identity of identities) {
      for (const name of namesOf(identity)) {
        const key = nameKey(name);
        const [, others = []] = holders.get(key) ?? [];
        holders.set(key, [name, others.includes(identity) ? others : [...others, identity]]);
      }
    }
    return holders;
  };
  // People shorten a name whether or not the registry has the alias.
  const holders = new Map([
    ...byNames(({ names }) => names.flatMap(shortNameOf)),
    ...byNames(({ names }) => names),
  ]);
  return new Map(
    Array.from(holders.values(), ([name, [first, ...others]]): [string, Holder] => {
      // A mail domain on several rows is the team's own.
      if (others.length > 0 && /^[\w-]+(?:\.[\w-]+)+$/.test(name)) return [name, null];
      if (!first || others.length > 0) return [name, { doubt: 'sharedName' }];
      return [name, first.isRemoved ? { doubt: 'formerCustomer' } : { customer: first.name }];
    }),
  );
}

/** Finds the companies that a text names. */
export class Names {
  private readonly finder: NameFinder;
  private readonly holders = new Map<string, Holder>();

  constructor(
    readonly byName: Map<string, Holder>,
    readonly rules: Rules,
  ) {
    const spelledOut = new Set<string>();
    for (const [name, holder] of byName) {
      const key = nameKey(name);
      this.holders.set(key, holder);
      if (!isInitials(name)) spelledOut.add(key);
    }
    const entries = Array.from(this.holders.keys(), (key) => `${key} `);
    this.finder = new NameFinder(entries.sort(), (key) => !spelledOut.has(key));
  }

  has(name: string): boolean {
    return this.holders.has(nameKey(name));
  }

  /** Whom a text names, if anybody. A label, unlike prose, needs no context to name a company. */
  ownerIn(text: string, evidence: Evidence): Owner | undefined {
    const named = this.namesIn(text, evidence !== 'text');
    const customers = [
      ...new Set(named.flatMap(({ holder }) => ('customer' in holder ? holder.customer : []))),
    ];
    const doubts = named.flatMap(({ holder, words }) => ('doubt' in holder ? { ...holder, words } : []));
    // A project's number adds no doubt beside its customer's name.
    const doubtful = doubts.find(({ doubt }) => doubt !== 'unknownProject' || customers.length === 0);
    if (doubtful) return { customers, evidence, ...doubtful };
    const words = [...new Set(named.map((name) => name.words))].join('、');
    if (customers.length > 1) return { customers, evidence, words, doubt: 'severalCustomers' };
    return customers.length > 0 ? { customers, evidence, words } : undefined;
  }

  /** The customers that labels name, where any other company's name is likely the team's own. */
  customersIn(labels: string[], evidence: Evidence): Owner[] {
    const owners = labels.flatMap((label) => this.ownerIn(label, evidence) ?? []);
    return owners.filter(({ customers: [customer], words = '' }) => this.has(customer ?? words));
  }

  /** Whom a value stands for, where a customer's name is expected. Undefined for 无, 通用 and the like. */
  ownerStated(words: string, evidence: Evidence): Owner | undefined {
    const key = nameKey(words);
    const holder = this.holders.get(key);
    if (holder === null || (!holder && meansNobody(words))) return undefined;
    if (holder)
      return {
        evidence,
        words,
        ...('doubt' in holder ? { customers: [], ...holder } : { customers: [holder.customer] }),
      };
    if (UNCLEAR.test(key)) return { customers: [], doubt: 'unreadable', evidence, words };
    // 华岳（二期） is 华岳, and 华岳小贷 is not.
    const named = this.ownerIn(words, evidence);
    const isOnlyThat = named && (named.doubt !== undefined || this.unknownWordsOf(words) === '');
    return isOnlyThat ? named : { customers: [words.trim()], evidence, words };
  }

  /** The first words of a label that are neither everyday ones nor a known name. They may name a company. */
  unknownWordsOf(label: string): string {
    return residueOf(this.finder.replaceNames(label.replace(PROJECT_NUMBER, ' '), ' '), this.rules);
  }

  /** Among labels of which most name customers, one that names nobody known is likely another company's. */
  besideCustomers(labels: string[]): (string | undefined)[] {
    const isNamed = labels.map((label) => this.ownerIn(label, 'heading') !== undefined);
    const count = isNamed.filter(Boolean).length;
    if (count < 2 || count < labels.length / 2) return [];
    return labels.map((label, at) => {
      const words = isNamed[at] ? '' : this.unknownWordsOf(label);
      return isNameLike(words) && label.replace(/^[^a-z\u3400-\u9fff]+/i, '').startsWith(words)
        ? words
        : undefined;
    });
  }

  private namesIn(text: string, isLabel: boolean): { words: string; holder: NonNullable<Holder> }[] {
    const mentions = this.finder.namesIn(text);
    const known = mentions.flatMap(({ start, end }) => {
      const words = text.slice(start, end);
      const holder = this.holders.get(nameKey(words));
      const across = words.length <= 3 && wordsAcross(text, start, end);
      if (!holder || (across && across.start && across.end)) return [];
      const longer = words + (TRADE.exec(text.slice(end))?.[0] ?? '');
      const isAnother =
        longer !== words && ![...this.holders.keys()].some((key) => key.includes(nameKey(longer)));
      return isAnother ? { words: longer, holder: { customer: longer } } : { words, holder };
    });
    const isKnown = (at: number, length: number) =>
      mentions.some(({ start, end }) => at < end && start < at + length);
    const numbers = projectNumbersIn(text)
      .filter((words) => !this.has(words))
      .map((words) => ({ words, holder: { doubt: 'unknownProject' as const } }));
    const strangers = companiesIn(text, isLabel, this.rules)
      .filter((words) => !isKnown(text.indexOf(words), words.length))
      .map((words) => ({ words, holder: { customer: words } }));
    const unnamed = (text.match(UNNAMED) ?? []).map((words) => ({
      words,
      holder: { doubt: 'unreadable' as const },
    }));
    return [...known, ...numbers, ...strangers, ...unnamed];
  }
}
