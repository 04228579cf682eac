// What briefings and searches read from the index.
import { nameKey } from '../../customers/name-finder.ts';
import type { Document } from '../../documents/document.ts';
import type { Words } from '../../platform/problem.ts';
import type { Skipped } from '../indexer/scan.ts';
import type { Lesson, Owner, Passage, Source } from '../lesson.ts';
import type { LessonIndex, Shelf } from './database.ts';

export interface OnShelf {
  lessons: Lesson;
  passages: Passage;
}

const MAX_KEPT = 3000;
const MAX_TWINS = 50;
const SOURCE = `json_object('path', path, 'folder', folder, 'title', title, 'content', content,
  'fingerprint', fingerprint, 'isSample', json(iif(isSample, 'true', 'false')))`;
export const IN_LIST = 'IN (SELECT value FROM json_each(?))';

export function countOf(index: LessonIndex, table: Shelf): number {
  return index.memo(table, () => index.column<number>(`SELECT count(*) FROM ${table}`)[0] ?? 0);
}

export function documentCount(index: LessonIndex): number {
  const sql =
    'SELECT (SELECT count(*) FROM documents) - (SELECT count(*) FROM documents WHERE problem IS NOT NULL)';
  return index.memo('documents', () => index.column<number>(sql)[0] ?? 0);
}

/**
 * The excerpts that meet a condition on `e`, the shelf, and `d`, their documents. A text that stands in several
 * places has its strictest owner in each.
 */
export function excerptsWhere<On extends Shelf>(
  index: LessonIndex,
  shelf: On,
  condition: string,
  ...values: (string | number)[]
): OnShelf[On][] {
  const rows = index.all<{
    id: number;
    textId: number;
    excerpt: string;
    source: string;
    twins: string | null;
  }>(
    `SELECT e.id, e.textId, e.excerpt, ${SOURCE} AS source, iif(e.restriction IS NULL, (
       SELECT group_concat(restriction) FROM (
         SELECT DISTINCT restriction FROM ${shelf} WHERE key = e.key AND restriction IS NOT NULL LIMIT ${MAX_TWINS}
       )), NULL) AS twins
     FROM ${shelf} e JOIN documents d ON d.id = e.documentId WHERE d.setting != '' AND ${condition}`,
    ...values,
  );
  return rows.map(({ id, textId, excerpt, source, twins }) => {
    const found = Object.assign(JSON.parse(excerpt) as OnShelf[On], {
      id,
      textId,
      source: JSON.parse(source) as Source,
    });
    const isOverruled = twins !== null && found.owner.evidence !== 'decision';
    return isOverruled ? { ...found, owner: strictest(found.owner, twins), teamText: null } : found;
  });
}

function strictest(own: Owner, twins: string): Owner {
  if (own.customers.length > 0 || own.doubt) return own;
  const owners = JSON.parse(`[${twins}]`) as Owner[];
  const customers = [...new Set(owners.flatMap((owner) => owner.customers))];
  return { customers, doubt: owners.find(({ doubt }) => doubt)?.doubt, evidence: 'duplicate' };
}

/** In the order of their paths. Many are asked for at every kick-off, so they are kept until the index changes. */
export function excerptsById<On extends Shelf>(index: LessonIndex, shelf: On, ids: number[]): OnShelf[On][] {
  const kept = index.memo(`excerpts of ${shelf}`, () => new Map<number, OnShelf[On]>());
  if (kept.size > MAX_KEPT) kept.clear();
  const missing = ids.filter((id) => !kept.has(id));
  const read =
    missing.length > 0 ? excerptsWhere(index, shelf, `e.id ${IN_LIST}`, JSON.stringify(missing)) : [];
  for (const found of read) kept.set(found.id, found);
  const inOrder = (a: OnShelf[On], b: OnShelf[On]) =>
    a.source.path === b.source.path ? a.id - b.id : a.source.path < b.source.path ? -1 : 1;
  return [...new Set(ids)].flatMap((id) => kept.get(id) ?? []).sort(inOrder);
}

export function idsWithText(index: LessonIndex, shelf: Shelf, textIds: number[]): number[] {
  return index.column<number>(`SELECT id FROM ${shelf} WHERE textId ${IN_LIST}`, JSON.stringify(textIds));
}

export const lessonsIn = (index: LessonIndex, path: string): Lesson[] =>
  excerptsWhere(index, 'lessons', 'd.path = ? ORDER BY e.id', path);

export const lessonsByKey = (index: LessonIndex, key: string): Lesson[] =>
  excerptsWhere(
    index,
    'lessons',
    `e.key = ? ORDER BY e.standing != 'holds', length(d.path) LIMIT ${MAX_TWINS}`,
    key,
  );

/** The ids of a customer's surest lessons. */
export function idsOwnedBy(index: LessonIndex, customer: string, limit: number): number[] {
  const sql = `SELECT id FROM owners JOIN lessons ON id = lessonId WHERE customer = ? AND standing = 'holds'
    ORDER BY certainty DESC, date DESC LIMIT ?`;
  return index.column<number>(sql, nameKey(customer), limit);
}

/** The ids of the surest lessons that all may see on a line and a domain. Empty stands for none. */
export function idsOnTopic(index: LessonIndex, category: string, domain: string, limit: number): number[] {
  const sql = `SELECT id FROM lessons INDEXED BY lessons_by_topic
    WHERE restriction IS NULL AND standing = 'holds' AND category = ? AND domain = ?
    ORDER BY certainty DESC, date DESC LIMIT ?`;
  return index.column<number>(sql, category, domain, limit);
}

/** The ids of the lessons with these keys, and of those in these files. */
export function idsMarked(index: LessonIndex, keys: string[], paths: string[], limit: number): number[] {
  const sql = `SELECT id FROM lessons WHERE key ${IN_LIST}
    UNION ALL SELECT lessons.id FROM documents JOIN lessons ON documentId = documents.id WHERE path ${IN_LIST} LIMIT ?`;
  return keys.length + paths.length > 0
    ? index.column(sql, JSON.stringify(keys), JSON.stringify(paths), limit)
    : [];
}

export function sourceAt(index: LessonIndex, path: string): Source | undefined {
  const [json] = index.column<string>(
    `SELECT ${SOURCE} FROM documents WHERE path = ? AND problem IS NULL`,
    path,
  );
  return json ? (JSON.parse(json) as Source) : undefined;
}

export function treeAt(index: LessonIndex, path: string): Document | undefined {
  const [json] = index.column<string>(
    'SELECT tree FROM trees JOIN documents ON id = documentId WHERE path = ?',
    path,
  );
  return json ? (JSON.parse(json) as Document) : undefined;
}

export function unreadFiles(index: LessonIndex, limit: number): Skipped[] {
  const sql = 'SELECT path, problem FROM documents WHERE problem IS NOT NULL ORDER BY path LIMIT ?';
  return index
    .all<{ path: string; problem: string }>(sql, limit)
    .map(({ path, problem }) => ({ path, reason: JSON.parse(problem) as Words }));
}

/** What the index was last made from, to tell whether it is behind. */
export interface Basis {
  /** The folders over which a whole pass has been made. */
  folders: string[];
  /** The registry's fingerprint. */
  registry: string;
  /** The revision of the PM's decisions. */
  decisions: number;
}

export function basisOf(index: LessonIndex): Basis {
  const stored = index.fact('basis');
  return stored ? (JSON.parse(stored) as Basis) : { folders: [], registry: '', decisions: 0 };
}

export function hasFilesIn(index: LessonIndex, folder: string): boolean {
  return (
    index.column('SELECT 1 FROM documents WHERE substr(path, 1, length(?1)) = ?1 LIMIT 1', folder).length > 0
  );
}
