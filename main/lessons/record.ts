import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import filenamify from 'filenamify';
import iconv from 'iconv-lite';
import { stringify } from 'yaml';
import { replaceFile } from '../platform/replace-file.ts';
import { today } from '../platform/today.ts';
import { findFrontMatter, setsKey } from './front-matter.ts';
import { readLessonFile } from './lesson-file.ts';
import type { NewLesson } from './new-lesson.ts';

const MAX_NAME_LENGTH = 50;

/** What the PM typed stays text: no line of it may become a heading, a rule, a code fence or HTML. */
function asProse(text: string): string {
  return text
    .replace(/\r\n?/g, '\n')
    .replace(/[\\<`]|\[(?=.*\][(:])/g, '\\$&')
    .replace(/^[ \t]*(?=[#>=~]|[-_*]+[ \t]*$)/gm, '\\');
}

function lessonMarkdown({ title, happened, next, category, domain, customer, shared }: NewLesson): string {
  const labels = { category, domain, customer, shared: customer && shared, date: today() };
  const frontMatter = stringify(Object.fromEntries(Object.entries(labels).filter(([, value]) => value)), {
    lineWidth: 0,
  });
  // One section, so that a briefing quotes the cause and the advice together.
  return `---\n${frontMatter}---\n\n# ${asProse(title)}\n\n**发生了什么**：${asProse(happened)}\n\n**下次怎么做**：${asProse(next)}\n`;
}

/** Writes a new lesson file in `folder`, under a name that is free, and returns its path. */
export function writeLesson(folder: string, lesson: NewLesson): string {
  const name =
    `${today()} ${filenamify(lesson.title, { replacement: ' ', maxLength: MAX_NAME_LENGTH })}`.trim();
  let path = join(folder, `${name}.md`);
  for (let copy = 2; existsSync(path); copy++) path = join(folder, `${name} ${copy}.md`);
  mkdirSync(folder, { recursive: true });
  replaceFile(path, lessonMarkdown(lesson));
  return path;
}

/** Sets `retired` in a lesson's front matter, keeping the rest of the file, its encoding and its line ends. */
export function setRetired(path: string, retired: boolean): void {
  const bytes = readFileSync(path);
  const { text, encoding } = readLessonFile(path);
  const lineEnd = /\r\n|\r|\n/.exec(text)?.[0] ?? '\n';
  const lines = text.split(/(?<=\n|\r(?!\n))/);
  if (!findFrontMatter(lines)) lines.unshift(`---${lineEnd}`, `retired: false${lineEnd}`, `---${lineEnd}`);
  const { start = 0, end = 0 } = findFrontMatter(lines) ?? {};
  const others = lines.slice(start, end).filter((line) => !setsKey(line, 'retired'));
  const changed = [...lines.slice(0, start), ...others, `retired: ${retired}${lineEnd}`, ...lines.slice(end)];
  const addBOM = !bytes.equals(iconv.encode(text, encoding, { addBOM: false }));
  replaceFile(path, iconv.encode(changed.join(''), encoding, { addBOM }));
}
