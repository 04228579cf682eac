import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Database } from '../../platform/database.ts';
import { privateFolder } from '../../platform/home.ts';
import { removeFile } from '../../platform/replace-file.ts';

/** The index is a cache, so a file of any other version is rebuilt. Raise this when parsing changes too. */
const VERSION = 3;
/** This one is upgraded, which spares the PM from having every lesson embedded again. */
const EARLIER_VERSION = 2;

/** Lessons are injected, and passages are searched. Both are stored and found in the same way. */
export const SHELVES = ['lessons', 'passages'] as const;
export type Shelf = (typeof SHELVES)[number];

/**
 * FTS5 gives no weight to a term that is in half of all rows, which in a library of three lessons is every term
 * that matters. So each keyword table starts with this many rows of padding, under negative ids.
 */
export const PADDING_ROWS = 50;
const PADDING_TERMS = { lessons: 120, passages: 300 };

// `audience` is team, customer or doubt. `restriction` is the owner of an excerpt that no other customer may see any of.
const shelf = (name: Shelf, columns = '') => `
  CREATE TABLE ${name} (
    id INTEGER PRIMARY KEY, documentId INTEGER NOT NULL, textId INTEGER NOT NULL, key TEXT NOT NULL,
    audience TEXT NOT NULL, standing TEXT NOT NULL, restriction TEXT, ${columns} excerpt TEXT NOT NULL
  );
  CREATE INDEX ${name}_by_document ON ${name} (documentId);
  CREATE INDEX ${name}_by_text ON ${name} (textId);
  CREATE INDEX ${name}_by_key ON ${name} (key, restriction);
  CREATE VIRTUAL TABLE ${name}_keywords USING fts5 (terms, content = '', tokenize = 'ascii');
  CREATE VIRTUAL TABLE ${name}_vocabulary USING fts5vocab (${name}_keywords, row);
  WITH RECURSIVE padding (id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM padding WHERE id < ${PADDING_ROWS})
    INSERT INTO ${name}_keywords (rowid, terms)
    SELECT -id, '${'∅ '.repeat(PADDING_TERMS[name])}' FROM padding ORDER BY -id;`;

// How many lessons hold each term. FTS5's vocabulary counts them anew for each query, which a prompt cannot wait for.
const TERM_COUNTS = `
  CREATE TABLE IF NOT EXISTS lesson_terms (term TEXT PRIMARY KEY, doc INTEGER NOT NULL) WITHOUT ROWID;
  REPLACE INTO lesson_terms SELECT term, doc FROM lessons_vocabulary;
  PRAGMA user_version = ${VERSION};`;

// A text is what the model reads. Excerpts with the same text share it, and so its vectors.
// A document's `setting` is a digest of all else that its lessons depend on. While it is empty, they are withheld.
const SCHEMA = `
  CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL);
  CREATE TABLE documents (
    id INTEGER PRIMARY KEY, path TEXT NOT NULL UNIQUE, folder TEXT NOT NULL, fingerprint TEXT NOT NULL,
    content TEXT NOT NULL, setting TEXT NOT NULL, title TEXT NOT NULL, isSample INTEGER NOT NULL,
    labels TEXT NOT NULL, problem TEXT
  );
  CREATE INDEX unread_documents ON documents (path) WHERE problem IS NOT NULL;
  CREATE TABLE trees (documentId INTEGER PRIMARY KEY, tree TEXT NOT NULL);
  CREATE TABLE texts (id INTEGER PRIMARY KEY AUTOINCREMENT, hash TEXT NOT NULL UNIQUE, text TEXT NOT NULL);
  ${shelf('passages')}
  ${shelf('lessons', 'category TEXT NOT NULL, domain TEXT NOT NULL, date TEXT, certainty REAL NOT NULL,')}
  CREATE INDEX lessons_by_topic ON lessons (category, domain, certainty, date)
    WHERE restriction IS NULL AND standing = 'holds';
  CREATE INDEX lessons_by_date ON lessons (date, category, domain, audience, standing, documentId);
  CREATE INDEX lessons_by_audience ON lessons (documentId, audience, standing, restriction);
  CREATE TABLE owners (
    customer TEXT NOT NULL, lessonId INTEGER NOT NULL, name TEXT NOT NULL, PRIMARY KEY (customer, lessonId)
  ) WITHOUT ROWID;
  CREATE INDEX owners_by_lesson ON owners (lessonId);
  CREATE TABLE vectors (model TEXT NOT NULL, textId INTEGER NOT NULL, vector BLOB NOT NULL, UNIQUE (textId, model));
  ${TERM_COUNTS}`;

// The next pass works the lessons out again, since no document's setting matches any more.
const UPGRADE = `UPDATE documents SET setting = setting || ' old' WHERE setting != ''; ${TERM_COUNTS}`;

export const isCorruption = (error: unknown) =>
  error instanceof Error &&
  /malformed|not a database|corrupt|no such table|unsupported file/i.test(error.message);

const fileName = (generation: number) => `lessons-${generation}.db`;

/** The SQLite file that holds the documents, their lessons and passages, and the keywords and vectors of both. */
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

  /** A value that was stored by name, if any. */
  fact(name: string): string | undefined {
    return this.column<string>('SELECT value FROM facts WHERE name = ?', name)[0];
  }

  setFact(name: string, value: string): void {
    if (value !== this.fact(name)) this.run('REPLACE INTO facts VALUES (?, ?)', name, value);
  }

  /** Reads the whole file, and throws if it is damaged. */
  verify(): void {
    if (this.column('PRAGMA quick_check(1)')[0] !== 'ok') throw new Error('The index is corrupt');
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
        removeFile(join(folder, name));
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
    const version = this.ensureSchema(SCHEMA);
    if (version === EARLIER_VERSION) this.transaction(() => this.exec(UPGRADE));
    else if (version !== VERSION) this.discard();
  }
}
