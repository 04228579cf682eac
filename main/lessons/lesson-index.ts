import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Database } from '../platform/database.ts';
import { privateFolder } from '../platform/home.ts';

/** The index is a cache, so a file of any other version is rebuilt. Raise this when parsing changes too. */
const VERSION = 1;

// A text is what the model reads. Passages with the same text share it, and so its vectors.
const SCHEMA = `
  CREATE TABLE folders (path TEXT PRIMARY KEY);
  CREATE TABLE counted (vocabulary TEXT NOT NULL);
  CREATE TABLE lessons (
    id INTEGER PRIMARY KEY, path TEXT NOT NULL UNIQUE, folder TEXT NOT NULL, stamp TEXT NOT NULL,
    category TEXT, domain TEXT, customers TEXT, date TEXT, lesson TEXT, skipped TEXT
  );
  CREATE INDEX labelled_lessons ON lessons (category, domain, customers, date)
    WHERE coalesce(category, domain, customers) IS NOT NULL;
  CREATE TABLE texts (id INTEGER PRIMARY KEY AUTOINCREMENT, hash TEXT NOT NULL UNIQUE);
  CREATE TABLE passages (
    id INTEGER PRIMARY KEY, lessonId INTEGER NOT NULL, textId INTEGER NOT NULL,
    sectionLine INTEGER NOT NULL, line INTEGER NOT NULL, heading TEXT NOT NULL, trail TEXT NOT NULL,
    labels TEXT NOT NULL, mentions TEXT NOT NULL, text TEXT NOT NULL
  );
  CREATE INDEX passages_by_lesson ON passages (lessonId);
  CREATE INDEX passages_by_text ON passages (textId);
  CREATE VIRTUAL TABLE keywords USING fts5 (terms, content = '', tokenize = 'ascii');
  CREATE VIRTUAL TABLE vocabulary USING fts5vocab (keywords, row);
  CREATE TABLE vectors (model TEXT NOT NULL, textId INTEGER NOT NULL, vector BLOB NOT NULL, UNIQUE (textId, model));
  CREATE TABLE graphs (model TEXT PRIMARY KEY, checksum TEXT NOT NULL);
  PRAGMA user_version = ${VERSION};`;

export const isCorruption = (error: unknown) =>
  error instanceof Error &&
  /malformed|not a database|corrupt|no such table|unsupported file/i.test(error.message);

const fileName = (generation: number) => `lessons-${generation}.db`;

/** The SQLite file that holds the lessons' passages, keywords and vectors. */
export class LessonIndex extends Database {
  private readonly memos = new Map<string, unknown>();
  private dataVersion: unknown;

  constructor(
    private readonly home: string,
    waitMs: number,
  ) {
    super(() => join(this.folder, fileName(this.generation)), waitMs);
  }

  get folder(): string {
    return privateFolder(this.home, 'index');
  }

  /** A value derived from the lessons, kept until `forget` is called or another process writes. */
  memo<T>(key: string, derive: () => T): T {
    const [version] = this.column('PRAGMA data_version');
    if (version !== this.dataVersion) this.forget();
    this.dataVersion = version;
    if (!this.memos.has(key)) this.memos.set(key, derive());
    return this.memos.get(key) as T;
  }

  forget(): void {
    this.memos.clear();
  }

  /** Deletes the index. The next use starts an empty one. */
  discard(): void {
    this.close();
    this.forget();
    const { folder, generation } = this;
    const old = readdirSync(folder);
    writeFileSync(join(folder, fileName(generation + 1)), '', { flag: 'a' });
    for (const name of old) {
      try {
        rmSync(join(folder, name));
      } catch {
        // Windows cannot delete a file that is still open, which is why the new index has a new name.
      }
    }
  }

  private get generation(): number {
    return Math.max(
      1,
      ...readdirSync(this.folder).map((name) => Number(/^lessons-(\d+)\.db$/.exec(name)?.[1] ?? 0)),
    );
  }

  protected override setUp(): void {
    if (this.ensureSchema(SCHEMA) !== VERSION) this.discard();
  }
}
