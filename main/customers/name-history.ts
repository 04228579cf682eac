import * as v from 'valibot';
import { digest } from '../platform/digest.ts';
import { StoredFile } from '../platform/stored-file.ts';
import type { Customer, CustomerDirectory } from './directory.ts';
import { nameKey } from './name-finder.ts';

const IdentitySchema = v.object({
  id: v.optional(v.string(), () => crypto.randomUUID()),
  /** Its latest registry name. */
  name: v.string(),
  /** Every name, alias and project number that it has had. */
  names: v.array(v.string()),
  /** A digest of each base token that it has had. */
  bases: v.array(v.string()),
  isRemoved: v.boolean(),
});

const NameHistorySchema = v.object({
  version: v.optional(v.literal(1), 1),
  /** The fingerprint of the registry as it was last seen. */
  registry: v.optional(v.string(), ''),
  customers: v.optional(v.array(IdentitySchema), () => []),
});

/** One customer through all changes to its row. */
export type Identity = v.InferOutput<typeof IdentitySchema>;

export const baseOf = ({ baseToken }: Pick<Customer, 'baseToken'>) => (baseToken ? digest(baseToken) : null);

/** Which identity each row continues: by its base, else by its name, else by an alias if neither has a base. */
export function matchIdentities(known: Identity[], rows: readonly Customer[]): Map<Customer, Identity> {
  const matches = new Map<Customer, Identity>();
  const free = new Set(known);
  const matchBy = (
    keysOfKnown: (identity: Identity) => string[],
    keysOfRow: (row: Customer) => string[],
    isPossible: (identity: Identity, row: Customer) => boolean = () => true,
  ) => {
    const byKey = new Map(
      [...free].flatMap((identity) => keysOfKnown(identity).map((key) => [key, identity])),
    );
    for (const row of rows.filter((each) => !matches.has(each))) {
      const candidates = keysOfRow(row).flatMap((key) => byKey.get(key) ?? []);
      const identity = candidates.find((each) => free.has(each) && isPossible(each, row));
      if (identity && free.delete(identity)) matches.set(row, identity);
    }
  };
  const haveNoBase = ({ bases }: Identity, row: Customer) => bases.length === 0 && !row.baseToken;

  // Name and base together go first, since a token may have been pasted into a second row by mistake.
  matchBy(
    ({ name, bases }) => bases.map((base) => base + nameKey(name)),
    (row) => (row.baseToken ? [baseOf(row) + nameKey(row.customer)] : []),
  );
  matchBy(
    ({ bases }) => bases.slice(-1),
    (row) => [baseOf(row) ?? ''],
  );
  matchBy(
    ({ name }) => [nameKey(name)],
    (row) => [nameKey(row.customer)],
    (identity, row) => !identity.isRemoved || haveNoBase(identity, row),
  );
  matchBy(
    ({ names, isRemoved }) => (isRemoved ? [] : names.map(nameKey)),
    (row) => row.aliases.map(nameKey),
    haveNoBase,
  );
  return matches;
}

function follow(known: Identity[], rows: readonly Customer[]): Identity[] {
  const matches = matchIdentities(known, rows);
  const continued = new Set(matches.values());
  const present = rows.map((row) => {
    const { id = crypto.randomUUID(), names = [], bases = [] } = matches.get(row) ?? {};
    const base = baseOf(row);
    return {
      id,
      name: row.customer,
      names: [...new Set([...names, row.customer, ...row.aliases, ...row.projects])],
      bases: base ? [...bases.filter((other) => other !== base), base] : bases,
      isRemoved: false,
    };
  });
  const removed = known.filter((identity) => !continued.has(identity));
  return [...present, ...removed.map((identity) => ({ ...identity, isRemoved: true }))];
}

/** Remembers what each customer has been called, so that a rename keeps its lessons and a reused name gains none. */
export class NameHistory {
  private readonly file: StoredFile<typeof NameHistorySchema>;
  private seen: string | undefined;

  constructor(home: string) {
    this.file = new StoredFile(home, 'customer-names.json', NameHistorySchema);
  }

  read(): { registry: string; customers: Identity[] } {
    return this.file.read();
  }

  /** Call with each reading of the registry. */
  async follow({ fingerprint, customers }: CustomerDirectory): Promise<void> {
    this.seen ??= this.file.read().registry;
    if (this.seen === fingerprint) return;
    await this.file.update((content) => {
      content.customers = follow(content.customers, customers);
      content.registry = fingerprint;
    });
    this.seen = fingerprint;
  }

  /** After one row was changed here. If its customer has no base, the rows alone would not show a rename. */
  async followRename(before: CustomerDirectory, after: CustomerDirectory): Promise<void> {
    const onlyIn = (one: CustomerDirectory, other: CustomerDirectory) => {
      const names = new Set(other.customers.map(({ customer }) => customer));
      return one.customers.flatMap(({ customer }) => (names.has(customer) ? [] : customer));
    };
    const [[from, ...gone], [to, ...added]] = [onlyIn(before, after), onlyIn(after, before)];
    if (!from || !to || gone.length + added.length > 0) return;
    await this.file.update((content) => {
      const old = content.customers.findLast(({ name }) => name === from);
      if (!old) return;
      // The app may have seen the new row already, and taken it for another customer.
      content.customers = content.customers.filter(({ name, isRemoved }) => isRemoved || name !== to);
      Object.assign(old, { name: to, isRemoved: false });
      content.customers = follow(content.customers, after.customers);
      content.registry = after.fingerprint;
    });
  }

  /** The present name of the customer that had this name and base. One that has lost its row stands for nobody. */
  nameToday(name: string, base: string | null, directory: CustomerDirectory): string {
    const row = directory.byName(name);
    if (row && (!base || baseOf(row) === base)) return row.customer;
    const known = this.whoWas(name, base, directory);
    if (known === undefined) return row?.customer ?? name;
    return known?.customer ?? `${name}（已不在登记表）`;
  }

  /**
   * The row of the customer that had this name and, if one is given, this base. Null if it has no row now, or if
   * several have had the name. Undefined if none has.
   */
  whoWas(name: string, base: string | null, directory: CustomerDirectory): Customer | null | undefined {
    const known = this.read().customers;
    const named = known.filter(({ names }) => names.some((each) => nameKey(each) === nameKey(name)));
    if (named.length === 0) return undefined;
    const holder =
      named.find(({ bases }) => base && bases.includes(base)) ?? (named.length === 1 && named[0]);
    return [...matchIdentities(known, directory.customers)].find(([, each]) => each === holder)?.[0] ?? null;
  }
}
