import { DatabaseSync, type DatabaseSyncInstance } from '@photostructure/sqlite';

export type Database = DatabaseSyncInstance;

/** Opens a SQLite file. A statement waits up to `waitMs` for another process's write to end. */
export function openDatabase(path: string, waitMs: number): Database {
  return new DatabaseSync(path, { timeout: waitMs });
}

export function inTransaction<T>(database: Database, work: () => T): T {
  database.exec('BEGIN IMMEDIATE');
  try {
    const result = work();
    database.exec('COMMIT');
    return result;
  } catch (error) {
    // SQLite has already rolled back after some failures, such as a full disk.
    if (database.isTransaction) database.exec('ROLLBACK');
    throw error;
  }
}

/** Creates the tables if the file is new, and returns the version of the format that it holds. */
export function ensureSchema(database: Database, schema: string): number {
  const version = () => Number(database.prepare('PRAGMA user_version').get().user_version);
  database.exec('PRAGMA synchronous = NORMAL');
  if (version() === 0) {
    database.exec('PRAGMA journal_mode = WAL');
    // Another process may have created the tables while this one waited its turn.
    inTransaction(database, () => version() === 0 && database.exec(schema));
  }
  return version();
}
