import { createHash } from 'node:crypto';
import { basename, extname } from 'node:path';
import { nameKey } from '../customers/directory.ts';
import type { Rules } from '../intent/rules-schema.ts';
import { explain, Problem, type Words } from '../platform/problem.ts';
import { addKeywords } from './keywords.ts';
import { readLessonFile } from './lesson-file.ts';
import type { LessonIndex } from './lesson-index.ts';
import type { Lesson } from './lesson.ts';
import { parseLesson, type ParsedLesson } from './markdown.ts';
import { mentionsIn } from './mentions.ts';

/** Headings give a passage its context, but must leave the model room for the passage. */
const MAX_TRAIL_LENGTH = 100;

export interface LessonFile {
  path: string;
  folder: string;
  stamp: string;
}

/** Puts a file's present content in the index, or the reason why it is skipped. Returns how many passages it has. */
export function storeLesson(index: LessonIndex, file: LessonFile, rules: Rules): number {
  const { path, folder } = file;
  let parsed: ParsedLesson;
  try {
    parsed = parseLesson(readLessonFile(path).text);
  } catch (error) {
    // A file that is merely locked gets no stamp, so that the next scan tries it again.
    storeSkipped(index, error instanceof Problem ? file : { ...file, stamp: '' }, explain(error));
    return 0;
  }
  const name = basename(path, extname(path));
  const lesson: Lesson = { ...parsed.frontMatter, path, folder, title: parsed.frontMatter.title ?? name };
  const lessonId = index.run(
    'INSERT INTO lessons (path, folder, stamp, category, domain, customers, date, lesson) VALUES (?, ?, ?, ?, ?, ?, ?, ?)',
    path,
    folder,
    file.stamp,
    lesson.category && nameKey(lesson.category),
    lesson.domain && nameKey(lesson.domain),
    lesson.customers.length > 0 ? JSON.stringify(lesson.customers.map(nameKey)) : null,
    lesson.date,
    JSON.stringify(lesson),
  );
  const ofLesson = [parsed.frontMatter.title ? '' : name, lesson.domain, ...lesson.customers, ...lesson.tags];

  for (const { sectionLine, line, heading, trail: headings, text } of parsed.passages) {
    const trail = headings.join(' / ').slice(-MAX_TRAIL_LENGTH);
    const labels = [...ofLesson, ...headings].join('\n');
    const titles = [...new Set([name, lesson.title, heading, ...lesson.tags])].join('\n');
    const hash = createHash('sha256').update(`${trail}\n${text}`).digest('base64');
    const textId =
      index.column<number>('SELECT id FROM texts WHERE hash = ?', hash)[0] ??
      index.run('INSERT INTO texts (hash) VALUES (?)', hash);
    const id = index.run(
      'INSERT INTO passages (lessonId, textId, sectionLine, line, heading, trail, labels, mentions, text) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)',
      lessonId,
      textId,
      sectionLine,
      line,
      heading || lesson.title,
      trail,
      labels,
      JSON.stringify(mentionsIn(titles, text, rules)),
      text,
    );
    addKeywords(index, { id, labels, text });
  }
  return parsed.passages.length;
}

export function storeSkipped(index: LessonIndex, { path, folder, stamp }: LessonFile, reason: Words): void {
  const sql = 'INSERT INTO lessons (path, folder, stamp, skipped) VALUES (?, ?, ?, ?)';
  index.run(sql, path, folder, stamp, JSON.stringify(reason));
}
