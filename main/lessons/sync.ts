import { setImmediate as letOthersRun } from 'node:timers/promises';
import type { Rules } from '../intent/rules-schema.ts';
import { stampOf } from '../platform/edited-file.ts';
import { isInside } from '../platform/paths.ts';
import type { Words } from '../platform/problem.ts';
import { removeKeywords, type Findable } from './keywords.ts';
import type { LessonIndex } from './lesson-index.ts';
import { vocabularyOf } from './mentions.ts';
import { scanFolder, type Scan } from './scan.ts';
import type { LessonFile } from './store.ts';

const MAX_PASSAGES = 200_000;
/** How long indexing may hold the thread before a waiting prompt gets its turn. */
export const SLICE_MS = 10;
/** Vectors of deleted text are kept for a while: a branch switched back needs nothing embedded again. */
const SPARE_TEXTS = 5000;

const FULL: Words = {
  zh: `教训库已达 ${MAX_PASSAGES} 个片段的上限，请移走不需要的文件。`,
  en: `The library has reached its limit of ${MAX_PASSAGES} passages. Remove files that are not needed.`,
};

/** What an index is made from. */
export interface Sources {
  folders: string[];
  rules: Rules;
}

export type SyncResult = Omit<Scan, 'files'> & { changed: number };

/** Makes the passages and keywords in the index match the files in `folders`. Safe to interrupt. */
export async function syncIndex(
  index: LessonIndex,
  { folders, rules }: Sources,
  signal?: AbortSignal,
): Promise<SyncResult> {
  const result: SyncResult = { listed: [], unreachable: [], links: [], changed: 0 };
  const present = new Map<string, LessonFile>();
  for (const folder of folders) {
    const { files, listed, unreachable, links } = await scanFolder(folder, signal);
    for (const [path, stats] of files) present.set(path, { path, folder, stamp: stampOf(stats) });
    result.listed.push(...listed);
    result.unreachable.push(...unreachable);
    result.links.push(...links);
  }
  signal?.throwIfAborted();

  expireIfRulesChanged(index, rules);
  const gone: string[] = [];
  for (const known of index.all<LessonFile>('SELECT path, folder, stamp FROM lessons')) {
    const file = present.get(known.path);
    if (file?.stamp === known.stamp && file.folder === known.folder) present.delete(known.path);
    else if (!file && !result.unreachable.some(({ path }) => isInside(path, known.path)))
      gone.push(known.path);
  }
  result.changed = gone.length + present.size;
  await inSlices(index, gone, (path) => removeLesson(index, path), signal);
  if (present.size > 0) await storeAll(index, [...present.values()], rules, signal);

  index.transaction(() => {
    index.run('DELETE FROM folders');
    for (const folder of folders) index.run('INSERT OR REPLACE INTO folders VALUES (?)', folder);
    if (result.changed > 0) dropSpareTexts(index);
  });
  return result;
}

async function storeAll(
  index: LessonIndex,
  files: LessonFile[],
  rules: Rules,
  signal?: AbortSignal,
): Promise<void> {
  // The parsers take longer to load than an unchanged library takes to check.
  const { storeLesson, storeSkipped } = await import('./store.ts');
  let room = MAX_PASSAGES - (index.column<number>('SELECT count(*) FROM passages')[0] ?? 0);
  const store = (file: LessonFile) => {
    room += removeLesson(index, file.path);
    if (room > 0) room -= storeLesson(index, file, rules);
    else storeSkipped(index, { ...file, stamp: '' }, FULL);
  };
  await inSlices(index, files, store, signal);
}

async function inSlices<T>(index: LessonIndex, items: T[], work: (item: T) => void, signal?: AbortSignal) {
  while (items.length > 0) {
    const until = performance.now() + SLICE_MS;
    index.transaction(() => {
      do items.splice(-1).forEach(work);
      while (items.length > 0 && performance.now() < until);
    });
    index.forget();
    await letOthersRun();
    signal?.throwIfAborted();
  }
}

/** Returns how many passages it had. */
function removeLesson(index: LessonIndex, path: string): number {
  const passages = index.all<Findable>(
    'SELECT id, labels, text FROM passages WHERE lessonId = (SELECT id FROM lessons WHERE path = ?)',
    path,
  );
  for (const passage of passages) {
    removeKeywords(index, passage);
    index.run('DELETE FROM passages WHERE id = ?', passage.id);
  }
  index.run('DELETE FROM lessons WHERE path = ?', path);
  return passages.length;
}

/** Has every file read again. Their texts are unchanged, so nothing is embedded again. */
function expireIfRulesChanged(index: LessonIndex, rules: Rules): void {
  const vocabulary = vocabularyOf(rules);
  if (index.column('SELECT vocabulary FROM counted')[0] === vocabulary) return;
  index.transaction(() => {
    index.run("UPDATE lessons SET stamp = ''");
    index.run('REPLACE INTO counted (rowid, vocabulary) VALUES (1, ?)', vocabulary);
  });
}

function dropSpareTexts(index: LessonIndex): void {
  const sql =
    'SELECT id FROM texts WHERE id NOT IN (SELECT textId FROM passages) ORDER BY id DESC LIMIT -1 OFFSET ?';
  for (const id of index.column<number>(sql, SPARE_TEXTS)) {
    index.run('DELETE FROM vectors WHERE textId = ?', id);
    index.run('DELETE FROM texts WHERE id = ?', id);
  }
}
