import { readFileSync, statSync } from 'node:fs';
import { decode } from '../platform/decode.ts';
import { checkSize } from '../platform/edited-file.ts';
import { Problem } from '../platform/problem.ts';

const MAX_LESSON_BYTES = 2 * 2 ** 20;

export function readLessonFile(path: string): { text: string; encoding: string } {
  checkSize(path, statSync(path), MAX_LESSON_BYTES);
  const decoded = decode(readFileSync(path));
  if (decoded && !decoded.text.includes('\0')) return decoded;
  throw new Problem({
    zh: '这是二进制文件，不是文本。请另存为 UTF-8 文本，或把它移走。',
    en: 'This is a binary file, not text. Save it as UTF-8 text, or move it away.',
  });
}
