import type { Words } from '../platform/problem.ts';
import { explainDoubt, mayHideNames, type Doubt } from './doubts.ts';
import { isInitials, NameFinder, nameKey } from './name-finder.ts';

/** The part of a registry row that a briefing may use. */
export interface Customer {
  customer: string;
  aliases: string[];
  baseToken: string | null;
  /** Set instead of a token when the base is a local folder. */
  baseFolder: string | null;
  /** The project numbers and mail domains in its row, in capitals: ECC-2026-014. */
  projects: string[];
}

export interface Mention {
  /** Absent when several customers hold the name. */
  customer: Customer | undefined;
  holders: Customer[];
  start: number;
  end: number;
}

export const MAX_NAME_LENGTH = 100;

const soleOf = (holders: Customer[]) => (holders.length === 1 ? holders[0] : undefined);

/**
 * A directory as strings, which a cold process loads several times faster than thousands of objects.
 * `customers` has a line of tab-separated fields for each; `keys` has sorted `key position…` lines.
 */
export interface PackedDirectory {
  customers: string;
  keys: string;
  fingerprint: string;
  doubts: Doubt[];
}

export function packDirectory(customers: readonly Customer[], doubts: Doubt[] = []): PackedDirectory {
  const positionsBy = (namesOf: (customer: Customer) => string[]) => {
    const positions = new Map<string, Set<number>>();
    customers.forEach((customer, position) => {
      for (const key of namesOf(customer).map(nameKey))
        if (key) positions.set(key, (positions.get(key) ?? new Set<number>()).add(position));
    });
    return positions;
  };
  // Names go in last, so that an alias never hides another customer's name.
  const holders = new Map([
    ...positionsBy(({ aliases }) => aliases),
    ...positionsBy(({ customer }) => [customer]),
  ]);

  const lineOf = ({ customer, baseToken, baseFolder, projects, aliases }: Customer) =>
    [customer, baseToken, baseFolder, projects.join(' '), ...aliases]
      .map((field) => field?.replace(/[\t\r\n]+/g, ' '))
      .join('\t');
  const identities = customers.map(({ aliases, projects, ...rest }) =>
    lineOf({ ...rest, baseFolder: null, aliases: aliases.toSorted(), projects: projects.toSorted() }),
  );
  return {
    customers: customers.map(lineOf).join('\n'),
    keys: Array.from(holders, ([key, positions]) => [key, ...positions].join(' '))
      .sort()
      .join('\n'),
    doubts,
    // Loaded here, because the hook seldom packs and would pay for the module on every prompt.
    fingerprint: process.getBuiltinModule('node:crypto').hash('sha256', identities.sort().join('\n')),
  };
}

/** Finds customers by name or alias. */
export class CustomerDirectory {
  /** Changes exactly when names, aliases, project numbers or tokens do. */
  readonly fingerprint: string;
  readonly doubts: readonly Doubt[];
  private readonly finder: NameFinder;
  private readonly lines: string[];
  private readonly unpacked = new Map<number, Customer>();
  private all: Customer[] | undefined;

  constructor(source: readonly Customer[] | PackedDirectory) {
    const { customers, keys, fingerprint, doubts } = 'customers' in source ? source : packDirectory(source);
    this.fingerprint = fingerprint;
    this.doubts = doubts;
    this.finder = new NameFinder(keys.split('\n'), (key) => this.isOnlyInitials(key));
    this.lines = customers ? customers.split('\n') : [];
  }

  get customers(): readonly Customer[] {
    return (this.all ??= this.lines.map((_, position) => this.at(position)));
  }

  /** A name that several customers hold belongs to none of them. */
  byName(name: string): Customer | undefined {
    return soleOf(this.holdersOf(name));
  }

  /** Every customer of this name or, failing that, with this alias. */
  holdersOf(name: string): Customer[] {
    return this.holdersIn(this.finder.entryOf(nameKey(name)));
  }

  /** Why the registry may be wrong about this customer, or about its being new. The words name nobody. */
  doubtsAbout(name: string): Words[] {
    const holders = this.holdersOf(name).map(({ customer }) => customer);
    const applies = (doubt: Doubt) =>
      holders.length === 0
        ? mayHideNames(doubt)
        : (doubt.kind !== 'sharedName' || holders.length > 1) &&
          holders.every((holder) => doubt.customers.includes(holder));
    return this.doubts.filter(applies).slice(0, 1).map(explainDoubt);
  }

  /** Known customers in `text`, left to right. */
  mentionsIn(text: string): Mention[] {
    return this.finder.namesIn(text).map(({ key, start, end }) => {
      const holders = this.holdersIn(this.finder.entryOf(key));
      return { customer: soleOf(holders), holders, start, end };
    });
  }

  /** `text` with `filler` in place of each known customer's name. */
  replaceMentions(text: string, filler: string): string {
    return this.finder.replaceNames(text, filler);
  }

  /** Customers with a name or alias whose key holds a match for `pattern`. */
  matching(pattern: RegExp): Customer[] {
    return [
      ...new Set(
        this.finder.entries.filter((entry) => pattern.test(entry)).flatMap((entry) => this.holdersIn(entry)),
      ),
    ];
  }

  private isOnlyInitials(key: string): boolean {
    return this.holdersIn(this.finder.entryOf(key))
      .flatMap(({ customer, aliases }) => [customer, ...aliases])
      .every((name) => isInitials(name) || nameKey(name) !== key);
  }

  private holdersIn(entry = ''): Customer[] {
    const [, ...positions] = entry.split(' ');
    return positions.map((position) => this.at(Number(position)));
  }

  private at(position: number): Customer {
    let found = this.unpacked.get(position);
    if (!found) {
      const [customer = '', token, folder, numbers, ...aliases] = (this.lines[position] ?? '').split('\t');
      const projects = numbers ? numbers.split(' ') : [];
      found = { customer, aliases, baseToken: token || null, baseFolder: folder || null, projects };
      this.unpacked.set(position, found);
    }
    return found;
  }
}
