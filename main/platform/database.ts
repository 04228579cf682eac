import { statSync } from 'node:fs';
import { DatabaseSync, type DatabaseSyncInstance, type StatementSyncInstance } from '@photostructure/sqlite';

/** A process that opens a file alone must read all of its log, and a hook exits without tidying that up. */
const MAX_LOG_BYTES = 2 ** 19;

type Value = string | number | Uint8Array | null;

/** A SQLite connection that is made on first use, and again after `close`. */
export class Database {
  private connection: DatabaseSyncInstance | undefined;
  private readonly statements = new Map<string, StatementSyncInstance>();

  constructor(
    private readonly locate: () => string,
    /** How long a statement waits for another process's write to end. */
    private readonly waitMs: number,
  ) {}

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

  exec(sql: string): void {
    this.connected().exec(sql);
  }

  transaction<T>(work: () => T): T {
    this.exec('BEGIN IMMEDIATE');
    try {
      const result = work();
      this.exec('COMMIT');
      return result;
    } catch (error) {
      // SQLite has already rolled back after some failures, such as a full disk.
      if (this.connection?.isTransaction) this.exec('ROLLBACK');
      throw error;
    }
  }

  /** The library lets go of the file only once the statements are garbage-collected. */
  close(): void {
    this.statements.clear();
    this.connection?.close();
    this.connection = undefined;
  }

  /** Readies a new connection. If it throws, the connection is closed. */
  protected setUp(): void {}

  /** Creates the tables if the file is new, and returns the version of the format that it holds. */
  protected ensureSchema(schema: string): number {
    const version = () => this.column<number>('PRAGMA user_version')[0] ?? 0;
    this.exec('PRAGMA synchronous = NORMAL');
    if (version() === 0) {
      this.exec('PRAGMA journal_mode = WAL');
      // Another process may have created the tables while this one waited its turn.
      this.transaction(() => version() === 0 && this.exec(schema));
    }
    const log = statSync(`${this.connected().location()}-wal`, { throwIfNoEntry: false });
    if (log && log.size > MAX_LOG_BYTES) this.exec('PRAGMA wal_checkpoint(TRUNCATE)');
    return version();
  }

  private statement(sql: string): StatementSyncInstance {
    const statement = this.statements.get(sql) ?? this.connected().prepare(sql);
    this.statements.set(sql, statement);
    return statement;
  }

  private connected(): DatabaseSyncInstance {
    if (this.connection) return this.connection;
    this.connection = new DatabaseSync(this.locate(), { timeout: this.waitMs });
    try {
      this.setUp();
    } catch (error) {
      this.close();
      throw error;
    }
    return this.connected();
  }
}
