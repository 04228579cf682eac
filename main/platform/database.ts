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

/** The version of the format that a database holds; 0 for a new file. */
export function formatVersion(database: Database): number {
  return Number(database.prepare('PRAGMA user_version').get().user_version);
}
