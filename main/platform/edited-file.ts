import { readFileSync, statSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { privateFolder } from './home.ts';
import { errorCode, explain, Problem, type Words } from './problem.ts';
import { remoteStat } from './remote-stat.ts';
import { replaceFile } from './replace-file.ts';

export interface Source<T> {
  path: string;
  maxBytes: number;
  /** Throws if the file is broken. The result must survive JSON. Import heavy parsers in here, lazily. */
  parse: (bytes: Buffer) => Promise<T>;
  /** Anything besides the file that changes the result: the parser's version, a chosen encoding. */
  variant: string;
  /** Whether a deleted file means "none" (an override) or "unreachable" (a file on a shared drive). */
  whenMissing: 'none' | 'keep';
}

/** With a problem, `value` is the last good copy, if there ever was one. */
export interface Reading<T> {
  value: T | undefined;
  problem?: Words;
}

interface Copy<T> {
  path: string;
  stamp: string;
  value: T;
}

/** Changes whenever a file's content may have. */
export function stampOf({ mtimeMs, ctimeMs, size }: Stats): string {
  return `${mtimeMs}:${ctimeMs}:${size}`;
}

export function checkSize(path: string, stats: Stats, maxBytes: number): void {
  if (!stats.isFile()) {
    throw new Problem({ zh: `${path} 不是文件，请检查路径。`, en: `${path} is not a file. Check the path.` });
  }
  if (stats.size > maxBytes) {
    const limit = `${maxBytes / 2 ** 20} MB`;
    throw new Problem({
      zh: `${path} 超过 ${limit} 的上限，请拆分或精简它。`,
      en: `${path} is over the limit of ${limit}. Split or shorten it.`,
    });
  }
}

/**
 * A file that people edit, with its last good parse kept on disk. The copy stands in while the file is
 * broken, and spares the hook from loading a parser while the file is unchanged.
 */
export class EditedFile<T> {
  private copy: Copy<T> | undefined;

  constructor(
    private readonly home: string,
    private readonly name: string,
  ) {}

  /** Returns the very same `value` for as long as the file is unchanged. */
  async read(source: Source<T>): Promise<Reading<T>> {
    const { path } = source;
    try {
      const mayStandIn = source.whenMissing === 'keep' && this.lastGood(path) !== undefined;
      const stats = mayStandIn ? await remoteStat(path) : statSync(path);
      const stamp = `${stampOf(stats)}:${source.variant}`;
      const kept = this.lastGood(path);
      if (kept?.stamp === stamp) return { value: kept.value };
      checkSize(path, stats, source.maxBytes);
      const value = await source.parse(readFileSync(path));
      this.keep({ path, stamp, value });
      return { value };
    } catch (error) {
      const missing = errorCode(error) === 'ENOENT';
      const value = missing && source.whenMissing === 'none' ? undefined : this.lastGood(path)?.value;
      return missing && value === undefined ? { value } : { value, problem: explain(error) };
    }
  }

  private lastGood(path: string): Copy<T> | undefined {
    try {
      this.copy ??= JSON.parse(readFileSync(join(this.home, 'cache', this.name), 'utf8')) as Copy<T>;
    } catch {
      return undefined;
    }
    return this.copy.path === path ? this.copy : undefined;
  }

  private keep(copy: Copy<T>): void {
    this.copy = copy;
    try {
      const path = join(privateFolder(this.home, 'cache'), this.name);
      replaceFile(path, JSON.stringify(copy), { isDisposable: true, mode: 0o600 });
    } catch {
      // A full or read-only disk must not stop a good file from being used.
    }
  }
}
