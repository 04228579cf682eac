import { MAX_PASSED_PROMPT } from '../claude/protocol.ts';
import { Problem } from '../platform/problem.ts';

/** The text under `key` in each line of standard input. */
async function* jsonLines(key: string): AsyncGenerator<string> {
  const { createInterface } = await import('node:readline');
  let number = 0;
  for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
    number++;
    if (line.trim() === '') continue;
    const value = valueIn(line, key);
    if (typeof value === 'string') yield value.slice(0, MAX_PASSED_PROMPT);
    else {
      throw new Problem({
        zh: `第 ${number} 行不是 {"${key}": "…"} 形式的 UTF-8 JSON，请改正。`,
        en: `Line ${number} is not UTF-8 JSON of the form {"${key}": "…"}. Correct it.`,
      });
    }
  }
}

function valueIn(line: string, key: string): unknown {
  try {
    return (JSON.parse(line.trim()) as Record<string, unknown>)[key];
  } catch {
    return undefined;
  }
}

/** The lines of standard input with `--jsonl`, and otherwise the words of the command line as one text. */
export function textsFrom(
  words: string[],
  isJsonl: boolean | undefined,
  key: string,
): AsyncIterable<string> | string[] {
  if (Boolean(isJsonl) === (words.length === 0)) return isJsonl ? jsonLines(key) : [words.join(' ')];
  throw new Problem({
    zh: `请给出 ${key}，或用 --jsonl 从标准输入读取，二者选一。`,
    en: `Give either a ${key}, or --jsonl to read them from standard input.`,
  });
}
