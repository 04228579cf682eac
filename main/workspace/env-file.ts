import { statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { parseEnv } from 'node:util';
import type { Intent } from '../intent/intent.ts';
import { Problem, type Words } from '../platform/problem.ts';
import { readSavedText } from './templates.ts';

export type Project = Pick<Intent, 'category' | 'domain' | 'customer'>;

/**
 * Quotes a value so that Node and a shell both read it back unchanged. They share no escape character,
 * so a value that neither kind of quote can hold is refused. The error names `what`, as it may be a token.
 */
export function quoteForEnv(value: string | null, what: Words): string {
  const text = value ?? '';
  if (!/['\p{Cc}]/u.test(text)) return `'${text}'`;
  if (!/["$`\\\p{Cc}]/u.test(text)) return `"${text}"`;
  throw new Problem({
    zh: `${what.zh}无法安全地写入 .env：它含有换行等控制字符，或同时含有 ' 和 " $ \` \\ 之一。请去掉这些字符，或把 ' 改成 ’。`,
    en: `The ${what.en} cannot be written to .env safely: it holds a control character, or ' together with one of " $ \` \\. Remove them, or use ’ for '.`,
  });
}

/** The project that this very folder's `.env` describes. Throws if that file cannot be read. */
export function projectIn(folder: string): Project | undefined {
  const path = join(folder, '.env');
  // A Python environment is often a folder called .env.
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return undefined;
  const values: Partial<Record<string, string>> = parseEnv(readSavedText(path));
  const project = {
    category: values.ECC_CATEGORY || null,
    domain: values.ECC_DOMAIN || null,
    customer: values.ECC_CUSTOMER || null,
  };
  return Object.values(project).some(Boolean) ? project : undefined;
}

/** The project that a folder belongs to, from its own `.env` or its nearest ancestor's. */
export function readProject(folder: string): Project | undefined {
  const here = resolve(folder);
  try {
    const project = projectIn(here);
    if (project) return project;
  } catch {
    // Any program may own a .env on the way up, so an unreadable one is not the PM's problem.
  }
  return dirname(here) === here ? undefined : readProject(dirname(here));
}
