import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { ensureSchema, inTransaction, openDatabase, type Database } from '../platform/database.ts';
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

type Value = string | number | Uint8Array | null;

export const isCorruption = (error: unknown) =>
  error instanceof Error &&
  /malformed|not a database|corrupt|no such table|unsupported file/i.test(error.message);

/** The SQLite file that holds the lessons' passages, keywords and vectors. Opened on first use. */
export class LessonIndex {
  private connection: Database | undefined;
  private readonly statements = new Map<string, ReturnType<Database['prepare']>>();
  private readonly memos = new Map<string, unknown>();
  private dataVersion: unknown;

  constructor(
    private readonly home: string,
    private readonly waitMs: number,
  ) {}

  get folder(): string {
    return privateFolder(this.home, 'index');
  }

  all<Row>(sql: string, ...values: Value[]): Row[] {
    return this.statement(sql).all(...values) as Row[];
  }

  /** The only column of each row. */
  column<T>(sql: string, ...values: Value[]): T[] {
    return this.all<Record<string, T>>(sql, ...values).flatMap((row) => Object.values(row));
  }

  /** Returns the id of the row that it inserted, if any. */
  run(sql: string, ...values: Value[]): number {
    return Number(this.statement(sql).run(...values).lastInsertRowid);
  }

  transaction<T>(work: () => T): T {
    return inTransaction(this.database, work);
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

  close(): void {
    this.statements.clear();
    this.forget();
    this.connection?.close();
    this.connection = undefined;
  }

  /** Deletes the index. The next use starts an empty one. */
  discard(): void {
    this.close();
    rmSync(this.folder, { recursive: true, force: true });
  }

  private statement(sql: string) {
    const statement = this.statements.get(sql) ?? this.database.prepare(sql);
    this.statements.set(sql, statement);
    return statement;
  }

  private get database(): Database {
    if (this.connection) return this.connection;
    const database = (this.connection = openDatabase(join(this.folder, 'lessons.db'), this.waitMs));
    try {
      if (ensureSchema(database, SCHEMA) === VERSION) return database;
    } catch (error) {
      this.close();
      throw error;
    }
    this.discard();
    return this.database;
  }
}
