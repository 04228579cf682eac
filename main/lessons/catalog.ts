import { stampOf } from '../platform/edited-file.ts';
import { isInside } from '../platform/paths.ts';
import type { Words } from '../platform/problem.ts';
import { resourcePath } from '../platform/program.ts';
import { remoteStat } from '../platform/remote-stat.ts';
import type { Settings } from '../settings/schema.ts';
import type { LessonIndex } from './lesson-index.ts';
import type { Lesson, Passage } from './lesson.ts';
import type { Skipped } from './scan.ts';

export const samplesFolder = () => resourcePath('samples');

/** The PM's folders, without any that lies in another. Until there is one, the samples stand in. */
export function foldersOf({ lessonFolders }: Settings): string[] {
  const folders = [...new Set(lessonFolders)];
  const outermost = folders.filter(
    (path) => !folders.some((other) => other !== path && isInside(other, path)),
  );
  return outermost.length > 0 ? outermost : [samplesFolder()];
}

/** Whether a whole pass over exactly these folders has been made. */
export function covers(index: LessonIndex, folders: string[]): boolean {
  const indexed = index.column<string>('SELECT path FROM folders');
  return indexed.length === folders.length && folders.every((folder) => indexed.includes(folder));
}

/** Whether the index has the lesson as it is on disk. One in a folder that cannot be reached counts as so. */
export async function isCurrent(index: LessonIndex, { path, folder }: Lesson): Promise<boolean> {
  const stats = await remoteStat(path).catch(() => undefined);
  if (!stats) return !(await isReachable(folder));
  return index.column('SELECT stamp FROM lessons WHERE path = ?', path)[0] === stampOf(stats);
}

export async function isReachable(folder: string): Promise<boolean> {
  return (await remoteStat(folder).catch(() => undefined))?.isDirectory() ?? false;
}

export function passageCount(index: LessonIndex): number {
  return index.memo('passages', () => index.column<number>('SELECT count(*) FROM passages')[0] ?? 0);
}

export function lessonCount(index: LessonIndex): number {
  return index.memo('lessons', () => index.column<number>('SELECT count(lesson) FROM lessons')[0] ?? 0);
}

export function skippedFiles(index: LessonIndex): Skipped[] {
  const sql = 'SELECT path, skipped FROM lessons WHERE skipped IS NOT NULL ORDER BY path';
  return index.memo('skipped', () =>
    index
      .all<{ path: string; skipped: string }>(sql)
      .map(({ path, skipped }) => ({ path, reason: JSON.parse(skipped) as Words })),
  );
}

export function lessonAt(index: LessonIndex, path: string): Lesson | undefined {
  const [json] = index.column<string | null>('SELECT lesson FROM lessons WHERE path = ?', path);
  return json ? (JSON.parse(json) as Lesson) : undefined;
}

/** Every lesson, newest first. */
export function allLessons(index: LessonIndex): Lesson[] {
  const sql = 'SELECT lesson FROM lessons WHERE lesson IS NOT NULL ORDER BY date DESC, path';
  return index.memo('all', () => index.column<string>(sql).map((json) => JSON.parse(json) as Lesson));
}

/** A lesson's first passages from `line` on. */
export function passagesOf(index: LessonIndex, path: string, limit: number, line = 0) {
  return index.all<Passage & { id: number }>(
    `SELECT passages.id, heading, sectionLine, line, text FROM passages JOIN lessons ON lessons.id = lessonId
     WHERE path = ? AND line >= ? ORDER BY passages.id LIMIT ?`,
    path,
    line,
    limit,
  );
}

/** The spellings, as name keys, by which front matter could name one line, one domain and one customer. */
export type Labels = Record<'category' | 'domain' | 'customer', string[]>;

/** The lessons whose front matter agrees best with `labels`, then the newest. */
export function labelledLessons(index: LessonIndex, labels: Labels, limit: number): string[] {
  const values = [labels.category, labels.domain, labels.customer].map((keys) => JSON.stringify(keys));
  return index.column<string>(
    `SELECT path FROM lessons JOIN (
       SELECT id, date, coalesce(2 * (category IN (SELECT value FROM json_each(?))) - 1, 0)
         + coalesce(2 * (domain IN (SELECT value FROM json_each(?))) - 1, 0)
         + iif(customers IS NULL, 0, 4 * EXISTS (
             SELECT 1 FROM json_each(customers) WHERE value IN (SELECT value FROM json_each(?))) - 2) AS fit
       FROM lessons WHERE coalesce(category, domain, customers) IS NOT NULL AND fit > 0
       ORDER BY fit DESC, date DESC LIMIT ?
     ) USING (id)`,
    ...values,
    limit,
  );
}
