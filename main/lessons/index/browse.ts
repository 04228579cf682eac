// What the window lists. Nothing here is limited to a scope.
import { sep } from 'node:path';
import * as v from 'valibot';
import { nameKey } from '../../customers/name-finder.ts';
import type { Lesson, Owner, Standing } from '../lesson.ts';
import type { LessonIndex } from './database.ts';
import { excerptsWhere, IN_LIST } from './read.ts';

const label = v.optional(v.pipe(v.string(), v.maxLength(4000)));

/** An empty `category` or `domain` asks for the lessons that have none. */
export const LessonFilterSchema = v.object({
  category: label,
  domain: label,
  customer: label,
  /** A lesson folder, a folder in one, or a file. */
  under: label,
  audience: v.optional(v.picklist(['team', 'customer', 'doubt'])),
  standing: v.optional(v.picklist(['holds', 'retired', 'superseded', 'outdated', 'copy', 'dismissed'])),
  /** Only those of which some or all goes to every customer. */
  reachesAll: v.optional(v.literal(true)),
  /** Only those with a standing in `WITHHELD`. */
  isWithheld: v.optional(v.literal(true)),
});

export type LessonFilter = v.InferOutput<typeof LessonFilterSchema>;

/** The standings that keep a lesson out of briefings although nobody has said so. */
export const WITHHELD: Standing[] = ['outdated', 'copy', 'superseded'];

/** As a JSON list, the ids of the lessons that `excerptsWhere` overrules: their advice is a customer's elsewhere. */
function overruled(index: LessonIndex): string {
  const sql = `SELECT json_group_array(id) FROM lessons INDEXED BY lessons_by_key
    WHERE key IN (SELECT key FROM lessons WHERE restriction IS NOT NULL) AND restriction IS NULL
    AND json_extract(excerpt, '$.owner.evidence') != 'decision'`;
  return index.memo('overruled', () => index.column<string>(sql)[0] ?? '[]');
}

/** Takes `overruled` as its value. */
const IS_OPEN = `(e.restriction IS NULL AND e.standing = 'holds' AND e.id NOT ${IN_LIST})`;

/** A condition on `e`, the lessons, and its values. */
function conditionFor(
  index: LessonIndex,
  { customer, under, reachesAll, isWithheld, ...columns }: LessonFilter,
): [string, ...string[]] {
  const parts = Object.entries(columns).flatMap(([name, value]) =>
    value === undefined ? [] : [[`e.${name} = ?`, value]],
  );
  if (customer) parts.push(['e.id IN (SELECT lessonId FROM owners WHERE customer = ?)', nameKey(customer)]);
  if (under) {
    // As a range, so that the index of paths is used.
    const below = [under + sep, under + String.fromCharCode(sep.charCodeAt(0) + 1)];
    const documents = 'SELECT id FROM documents WHERE path = ? OR (path >= ? AND path < ?)';
    parts.push([`e.documentId IN (${documents})`, under, ...below]);
  }
  if (reachesAll) parts.push([IS_OPEN, overruled(index)]);
  if (isWithheld) parts.push([`e.standing ${IN_LIST}`, JSON.stringify(WITHHELD)]);
  if (columns.audience === 'team') parts.push([`e.id NOT ${IN_LIST}`, overruled(index)]);
  return [parts.map(([sql]) => sql).join(' AND ') || '1', ...parts.flatMap(([, ...values]) => values)];
}

/** The ids of the lessons that pass a filter, newest first. The last list is kept, so that scrolling sorts nothing. */
export function idsPassing(index: LessonIndex, filter: LessonFilter): number[] {
  const [condition, ...values] = conditionFor(index, filter);
  const asked = JSON.stringify([condition, values]);
  const last = index.memo('browsed', () => ({ asked: '', ids: [] as number[] }));
  if (last.asked !== asked) {
    const sql = `SELECT json_group_array(id) FROM (SELECT e.id FROM lessons e WHERE ${condition} ORDER BY e.date DESC, e.id)`;
    last.ids = JSON.parse(index.column<string>(sql, ...values)[0] ?? '[]') as number[];
    last.asked = asked;
  }
  return last.ids;
}

/** A page of the lessons that pass a filter. */
export function listLessons(index: LessonIndex, filter: LessonFilter, offset: number, limit: number) {
  const all = idsPassing(index, filter);
  const ids = all.slice(offset, offset + limit);
  const byId = new Map(
    excerptsWhere(index, 'lessons', `e.id ${IN_LIST}`, JSON.stringify(ids)).map((each) => [each.id, each]),
  );
  return { total: all.length, lessons: ids.flatMap((id): Lesson | never[] => byId.get(id) ?? []) };
}

/** Whether a lesson passes a filter. */
export function lessonTest(index: LessonIndex, filter: LessonFilter): (lesson: Lesson) => boolean {
  if (Object.keys(filter).length === 0) return () => true;
  const passing = new Set(idsPassing(index, filter));
  return ({ id }) => passing.has(id);
}

/** The customers and companies that own lessons. */
export function ownerNames(index: LessonIndex): string[] {
  return index.column<string>('SELECT name FROM owners GROUP BY customer ORDER BY name');
}

/** The lessons of one file that are alike in who may see them. */
export interface Group {
  path: string;
  /** The lesson folder that it was found in. */
  folder: string;
  audience: 'team' | 'customer' | 'doubt';
  standing: Standing;
  /** Some or all of each goes to every customer. */
  reachesAll: boolean;
  count: number;
  /** The first one's. */
  owner: Owner;
}

/** The groups of the documents after `afterId` that hold about so many lessons. `lastId` is null at the end. */
export function groupsAfter(
  index: LessonIndex,
  afterId: number,
  lessons: number,
): { groups: Group[]; lastId: number | null } {
  const page =
    'SELECT max(documentId) FROM (SELECT documentId FROM lessons WHERE documentId > ? ORDER BY documentId LIMIT ?)';
  const [lastId = null] = index.column<number | null>(page, afterId, lessons);
  const rows = index.all<Omit<Group, 'owner' | 'reachesAll'> & { owner: string; isOpen: number }>(
    `SELECT path, folder, g.audience, g.standing, isOpen, count, json_extract(excerpt, '$.owner') AS owner FROM (
       SELECT min(e.id) AS first, e.documentId, e.audience, e.standing, ${IS_OPEN} AS isOpen, count(*) AS count
       FROM lessons e WHERE e.documentId > ? AND e.documentId <= ? GROUP BY e.documentId, e.audience, e.standing, isOpen
     ) g JOIN lessons ON lessons.id = first JOIN documents ON documents.id = g.documentId`,
    overruled(index),
    afterId,
    lastId ?? afterId,
  );
  const groups = rows.map(({ owner, isOpen, ...row }) => ({
    ...row,
    reachesAll: isOpen === 1,
    owner: JSON.parse(owner) as Owner,
  }));
  return { groups, lastId };
}

export function countInDoubt(index: LessonIndex): number {
  const sql = "SELECT count(*) FROM lessons WHERE audience = 'doubt' AND standing = 'holds'";
  return index.memo('in doubt', () => index.column<number>(sql)[0] ?? 0);
}

/** How many of a lesson folder's files were read and were not, and how many lessons they hold. */
export function contentsOf(index: LessonIndex, folder: string) {
  const sql = `SELECT count(*) - count(problem) AS documents, count(problem) AS unread,
    total((SELECT count(*) FROM lessons WHERE documentId = documents.id)) AS lessons FROM documents WHERE folder = ?`;
  return index.memo(
    `contents of ${folder}`,
    () => index.all<Record<'documents' | 'unread' | 'lessons', number>>(sql, folder)[0],
  );
}
