import { parseDocument } from 'yaml';
import { fold } from '../platform/fold.ts';
import { Problem } from '../platform/problem.ts';
import type { FrontMatter } from './lesson.ts';

const KEYS = {
  title: ['title', '标题'],
  category: ['category', 'line', '类别', '业务类别', '业务线'],
  domain: ['domain', '领域'],
  customers: ['customer', 'customers', '甲方', '客户'],
  date: ['date', '日期'],
  tags: ['tags', '标签'],
  shared: ['shared', '共享'],
  retired: ['retired', '停用', '作废'],
  sample: ['sample'],
};
const KNOWN_KEYS = Object.values(KEYS).flat();
const YES = /^(true|yes|y|on|1|是)$/;
const NO = /^(false|no|n|off|0|否)$/;
const NOTHING = /^(|null|none|~|无)$/;
const FENCE = /^(?:[-－]{3,}|—+|\.{3})\s*$/;
const KEY_LINE = /^[ \t\u3000]*([^\s:：#]+)[ \u3000]*[:：][ \t\u3000]*/;

/** The lines between the fences: `start` is the first, and `end` is the closing fence. */
export function findFrontMatter(lines: string[]): { start: number; end: number } | undefined {
  // People also put it under the title.
  const top = lines.findIndex((line) => !/^\s*(#\s|$)/.test(line));
  const hasOpening = FENCE.test(lines[top] ?? '');
  const start = hasOpening ? top + 1 : top;
  const end = lines.findIndex((line, index) => index >= start && FENCE.test(line));
  const entries = lines.slice(start, end < 0 ? undefined : end).filter((line) => !/^\s*(#|$)/.test(line));
  const prose = entries.findIndex((line) => !KEY_LINE.test(line));
  const keyLines = prose < 0 ? entries : entries.slice(0, prose);
  const restrictsReaders = keyLines.some((line) => setsKey(line, 'customers') || setsKey(line, 'retired'));

  if (!hasOpening) {
    if (restrictsReaders && prose < 0 && end >= 0) throw broken(top + 1, 'no opening ---');
    return undefined;
  }
  // A rule near the top of a page, followed by prose such as 背景：…, is not front matter.
  const firstKey = fold(KEY_LINE.exec(keyLines[0] ?? '')?.[1] ?? '');
  if (!restrictsReaders && !KNOWN_KEYS.includes(firstKey) && !/^[\w-]+$/.test(firstKey)) return undefined;
  if (end < 0) throw broken(start, 'no closing ---');
  return { start, end };
}

/** Which of our keys a line sets, in any of its spellings. */
export function setsKey(line: string, key: keyof FrontMatter): boolean {
  return KEYS[key].includes(fold(KEY_LINE.exec(line)?.[1] ?? ''));
}

/** Broken front matter is refused, not skipped over: it may be what keeps the lesson confidential. */
export function parseFrontMatter(lines: string[], firstLine: number): FrontMatter {
  const document = parseDocument(lines.map(asYaml).join('\n'), { schema: 'failsafe' });
  const [error] = document.errors;
  if (error) throw broken(firstLine + (error.linePos?.[0].line ?? 1) - 1, error.code);
  const entries: unknown = document.toJS() ?? {};
  if (typeof entries !== 'object') throw broken(firstLine, 'expected key: value');

  const list = (key: keyof FrontMatter): string[] =>
    KEYS[key]
      .flatMap((spelling) => (entries as Record<string, unknown>)[spelling] ?? [])
      .map((value) => (typeof value === 'string' ? value.trim() : JSON.stringify(value)))
      .filter((value) => !NOTHING.test(fold(value)));
  const one = (key: keyof FrontMatter) => list(key)[0] ?? null;
  const isYes = (key: keyof FrontMatter) => YES.test(fold(one(key) ?? ''));

  return {
    title: one('title'),
    category: one('category'),
    domain: one('domain'),
    customers: list('customers').flatMap((names) => names.split(/\s*[，、|]\s*/)),
    date: one('date'),
    tags: list('tags').flatMap((tags) => tags.split(/\s*[,，、]\s*/)),
    // A value that is neither yes nor no takes the side that shows less.
    shared: isYes('shared'),
    retired: !NO.test(fold(one('retired') ?? 'no')),
    sample: isYes('sample'),
  };
}

/** A Chinese keyboard types `甲方：X`, which YAML would take for plain text. */
function asYaml(line: string): string {
  const [typed = '', key = ''] = KEY_LINE.exec(line) ?? [];
  const isNested = /^[ \t]/.test(line) && !setsKey(line, 'customers');
  return key && !isNested && !key.startsWith('-') ? `${fold(key)}: ${line.slice(typed.length)}` : line;
}

function broken(line: number, cause: string): Problem {
  return new Problem({
    zh: `第 ${line} 行的 front matter 有误（${cause}）。改正后才会收录；含冒号或括号的值请加引号。`,
    en: `The front matter is broken at line ${line} (${cause}). Correct it to have the lesson indexed; quote values that hold colons or brackets.`,
  });
}
