// What PMs have said about lessons, and what that comes to where they disagree.
import * as v from 'valibot';
import { nameKey } from '../customers/name-finder.ts';
import { isInside } from '../platform/paths.ts';
import type { Source } from './lesson.ts';

/** With the digest of its base token, so that the decision stays with the customer and not with its name. */
const CustomerSchema = v.object({ name: v.string(), base: v.nullable(v.string()) });

export const PinSchema = v.object({
  kind: v.picklist(['category', 'domain', 'customer']),
  value: v.pipe(v.string(), v.nonEmpty(), v.maxLength(200)),
});

/** A file or folder, with the digests of its files, by which it is found again after a rename. */
export const AnchorSchema = v.object({
  path: v.string(),
  contents: v.optional(v.array(v.string()), () => []),
});

/** One thing that one PM said on one subject. Without the value that `says` names, it takes back what was said. */
export const StatementSchema = v.object({
  id: v.string(),
  at: v.number(),
  by: v.object({ id: v.string(), name: v.string() }),
  ...AnchorSchema.entries,
  about: v.picklist(['lesson', 'file', 'folder', 'name']),
  /** A lesson's key, or the name. A name has no path. */
  key: v.optional(v.string()),
  says: v.picklist(['customers', 'standing', 'pins']),
  /** None for the team. */
  customers: v.optional(v.array(CustomerSchema)),
  standing: v.optional(v.picklist(['holds', 'retired', 'dismissed'])),
  pins: v.optional(v.array(PinSchema)),
  /** The narrower statements that somebody has seen it overrule. */
  settles: v.optional(v.array(v.string())),
});

export type Anchor = v.InferOutput<typeof AnchorSchema>;
export type DecidedCustomer = v.InferOutput<typeof CustomerSchema>;
export type Statement = v.InferOutput<typeof StatementSchema>;

/** A statement in force that lets more customers see something than a colleague's did. */
export interface Widening {
  wide: Statement;
  narrow: Statement;
}

export const isAt = ({ path, contents }: Anchor, file: Pick<Source, 'path' | 'content'>) =>
  contents.includes(file.content) || isInside(path, file.path);

export const subjectOf = ({ about, path, key = '' }: Pick<Statement, 'about' | 'path' | 'key'>) =>
  about === 'name' ? nameKey(key) : `${path}\n${key}`;

const matterOf = (statement: Statement) => `${statement.says} ${subjectOf(statement)}`;

/** The latest of each group, oldest first. The id breaks a tie, so that every PM comes to the same result. */
function latest<Each extends Statement>(statements: Each[], groupOf: (each: Each) => string): Each[] {
  const ordered = statements.toSorted((a, b) => a.at - b.at || (a.id < b.id ? -1 : 1));
  const winners = new Map(ordered.map((each) => [groupOf(each), each]));
  return ordered.filter((each) => winners.get(groupOf(each)) === each);
}

/** Without those that their own authors have replaced. */
export const compacted = <Each extends Statement>(statements: Each[]) =>
  latest(statements, (each) => `${each.by.id} ${matterOf(each)}`);

/** The first is on a folder or file that holds the subject of the second. */
const holds = (outer: Statement, inner: Statement) =>
  !outer.key &&
  inner.about !== 'name' &&
  inner.path.startsWith(outer.path) &&
  isInside(outer.path, inner.path);

/** A file's decision also reaches its identical copies. */
const isOnTwin = (a: Statement, b: Statement) =>
  a.about !== 'folder' &&
  a.about === b.about &&
  a.key === b.key &&
  a.contents.some((each) => b.contents.includes(each));

const isNarrow = ({ customers = [] }: Statement) => customers.length > 0;

export const bearsOn = (a: Statement, b: Statement) =>
  a.says === b.says && (subjectOf(a) === subjectOf(b) || holds(a, b) || holds(b, a));

/** The latest word on each matter. Giving something to the team yields to a colleague's later word on all around it. */
export function inForce(statements: Statement[]): Statement[] {
  const last = latest(statements, matterOf);
  const narrow = last.filter(isNarrow);
  const yields = (inner: Statement) =>
    inner.customers?.length === 0 &&
    narrow.some((outer) => outer.at > inner.at && outer.by.id !== inner.by.id && holds(outer, inner));
  return last.filter((each) => !yields(each));
}

function isWider({ customers = [] }: Statement, narrow: Statement): boolean {
  const isAmong = ({ name, base }: DecidedCustomer) =>
    narrow.customers?.some((other) => (base && other.base === base) || nameKey(other.name) === nameKey(name));
  return customers.length === 0 || !customers.every(isAmong);
}

/** Those that nobody has looked at yet. */
export function widenings(statements: Statement[]): Widening[] {
  const current = new Set(inForce(statements).filter(({ says }) => says === 'customers'));
  const narrows = statements.filter(isNarrow).map((narrow) => ({ narrow, subject: subjectOf(narrow) }));
  return [...current].flatMap((wide) => {
    const own = subjectOf(wide);
    const overruled = narrows.filter(({ narrow, subject }) => {
      if (narrow.by.id === wide.by.id || wide.settles?.includes(narrow.id)) return false;
      const isNear = () => holds(narrow, wide) || (wide.at > narrow.at && isOnTwin(narrow, wide));
      const isOverruled = subject === own || (wide.customers && current.has(narrow) && isNear());
      return isOverruled && isWider(wide, narrow);
    });
    return overruled.map(({ narrow }) => ({ wide, narrow }));
  });
}
