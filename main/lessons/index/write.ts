// What the indexer writes. Each function is called inside a transaction.
import { nameKey } from '../../customers/name-finder.ts';
import type { Document } from '../../documents/document.ts';
import { digest } from '../../platform/digest.ts';
import type { Words } from '../../platform/problem.ts';
import type { Extracted } from '../extract/extract.ts';
import { isTeam, type Excerpt, type Source } from '../lesson.ts';
import { SHELVES, type LessonIndex, type Shelf } from './database.ts';
import { changeKeywords, type Findable } from './keywords.ts';
import { IN_LIST } from './read.ts';

/** Vectors of deleted text are kept for a while: a branch switched back needs nothing embedded again. */
const SPARE_TEXTS = 5000;
/** A lesson is filed under a line or domain that it speaks of at least this strongly. */
const PLAIN_TOPIC = 0.45;

type Columns = Record<string, string | number | null>;

/** A file as the index knows it. */
export type KnownFile = Pick<Source, 'path' | 'folder' | 'fingerprint' | 'content'> & { setting: string };

export function knownFiles(index: LessonIndex): KnownFile[] {
  return index.all('SELECT path, folder, fingerprint, content, setting FROM documents');
}

/** Which of these lessons each file has. */
export function keysByFile(index: LessonIndex, keys: string[]): Map<string, string[]> {
  const sql = `SELECT path, group_concat(key) AS keys FROM lessons JOIN documents ON documents.id = documentId
    WHERE key ${IN_LIST} GROUP BY path`;
  const rows = index.all<{ path: string; keys: string }>(sql, JSON.stringify(keys));
  return new Map(rows.map((row) => [row.path, row.keys.split(',')]));
}

function insert(index: LessonIndex, table: string, row: Columns): number {
  const names = Object.keys(row);
  const sql = `INSERT INTO ${table} (${names.join()}) VALUES (${names.map(() => '?').join()})`;
  return index.run(sql, ...Object.values(row));
}

export function storeUnread(index: LessonIndex, file: KnownFile, reason: Words): void {
  insert(index, 'documents', {
    ...file,
    title: '',
    isSample: 0,
    labels: '',
    problem: JSON.stringify(reason),
  });
}

export function storeDocument(
  index: LessonIndex,
  file: KnownFile,
  name: string,
  tree: Document,
  found: Extracted,
): void {
  const { title, domain, customers, tags, sample } = tree.frontMatter;
  const labels = [title ? '' : name, domain, ...customers, ...tags].join('\n');
  const documentId = insert(index, 'documents', {
    ...file,
    title: found.title,
    isSample: Number(sample),
    labels,
  });
  insert(index, 'trees', { documentId, tree: JSON.stringify(tree) });

  const findable: Record<Shelf, Findable[]> = { lessons: [], passages: [] };
  const store = (shelf: Shelf, { findBy, ...excerpt }: Excerpt, columns: Columns) => {
    const { owner, standing, teamText } = excerpt;
    const hash = digest(findBy);
    const textId =
      index.column<number>('SELECT id FROM texts WHERE hash = ?', hash)[0] ??
      insert(index, 'texts', { hash, text: findBy });
    const id = insert(index, shelf, {
      ...columns,
      documentId,
      textId,
      standing,
      audience: owner.doubt ? 'doubt' : isTeam(owner) ? 'team' : 'customer',
      restriction:
        isTeam(owner) || teamText ? null : JSON.stringify({ customers: owner.customers, doubt: owner.doubt }),
      excerpt: JSON.stringify(excerpt),
    });
    findable[shelf].push({ id, labels, text: findBy });
    return id;
  };
  for (const passage of found.passages) store('passages', passage, { key: digest(passage.fullText) });
  for (const lesson of found.lessons) {
    const { key, date, certainty, topics, owner } = lesson;
    const [category, domain] = [strongest(topics.categories), strongest(topics.domains)];
    const id = store('lessons', lesson, {
      key,
      date,
      certainty: certainty * (1 - lesson.manual / 2),
      category,
      domain,
    });
    for (const customer of owner.doubt ? [] : owner.customers) {
      index.run('INSERT OR IGNORE INTO owners VALUES (?, ?, ?)', nameKey(customer), id, customer);
    }
  }
  for (const shelf of SHELVES) changeKeywords(index, shelf, findable[shelf], 1);
}

function strongest(strengths: Record<string, number>): string {
  const [name = '', strength = 0] = Object.entries(strengths).sort((a, b) => b[1] - a[1])[0] ?? [];
  return strength >= PLAIN_TOPIC ? name : '';
}

/** Returns how many passages it had. */
export function removeDocument(index: LessonIndex, path: string): number {
  const [document] = index.all<{ id: number; labels: string }>(
    'SELECT id, labels FROM documents WHERE path = ?',
    path,
  );
  if (!document) return 0;
  const { id, labels } = document;
  index.run('DELETE FROM owners WHERE lessonId IN (SELECT id FROM lessons WHERE documentId = ?)', id);
  const [, passages = 0] = SHELVES.map((shelf) => {
    const sql = `SELECT e.id, text, ? AS labels FROM ${shelf} e JOIN texts ON texts.id = textId
      WHERE documentId = ? ORDER BY e.id`;
    const excerpts = index.all<Findable>(sql, labels, id);
    changeKeywords(index, shelf, excerpts, -1);
    index.run(`DELETE FROM ${shelf} WHERE documentId = ?`, id);
    return excerpts.length;
  });
  index.run('DELETE FROM trees WHERE documentId = ?', id);
  index.run('DELETE FROM documents WHERE id = ?', id);
  return passages;
}

/** Keeps a file's lessons from leaving until they have been worked out again. */
export function withhold(index: LessonIndex, path: string): void {
  index.run("UPDATE documents SET setting = '' WHERE path = ?", path);
}

export function dropSpareTexts(index: LessonIndex): void {
  const sql = `SELECT id FROM texts WHERE NOT EXISTS (SELECT 1 FROM passages WHERE textId = texts.id)
    AND NOT EXISTS (SELECT 1 FROM lessons WHERE textId = texts.id) ORDER BY id DESC LIMIT -1 OFFSET ?`;
  for (const id of index.column<number>(sql, SPARE_TEXTS)) {
    index.run('DELETE FROM vectors WHERE textId = ?', id);
    index.run('DELETE FROM texts WHERE id = ?', id);
  }
}

/** Every file's path with its stored tree, one at a time. */
export function* allTrees(index: LessonIndex): Generator<{ path: string; tree: string }> {
  const sql = 'SELECT path, tree FROM trees JOIN documents ON id = documentId WHERE id = ?';
  for (const id of index.column<number>('SELECT documentId FROM trees'))
    yield* index.all<{ path: string; tree: string }>(sql, id);
}
