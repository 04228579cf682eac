import { join } from 'node:path';
import { Database } from '../platform/database.ts';
import { privateFolder } from '../platform/home.ts';
import { explain, Problem } from '../platform/problem.ts';
import type { Briefing } from './briefing.ts';

const FILE = 'history.db';
const VERSION = 1;
const SCHEMA = `
  CREATE TABLE briefings (id TEXT PRIMARY KEY, at INTEGER NOT NULL, briefing TEXT NOT NULL);
  CREATE INDEX briefings_by_time ON briefings (at);
  CREATE TABLE briefed (
    session TEXT NOT NULL, topic TEXT NOT NULL, id TEXT NOT NULL, at INTEGER NOT NULL, PRIMARY KEY (session, topic)
  ) WITHOUT ROWID;
  CREATE INDEX briefed_by_time ON briefed (at);
  PRAGMA user_version = ${VERSION};`;

const WAIT_FOR_WRITER_MS = 300;
const DAY_MS = 86_400_000;
/** Claude Code keeps a conversation this long by default. */
const CONVERSATION_DAYS = 30;
const MAX_LISTED = 200;

export interface PastBriefing extends Briefing {
  id: string;
  at: number;
  /** The hook built it alone, with the app closed or not answering. */
  wasOffline: boolean;
}

/** The briefings that Claude received, and which conversation has had which. Shared by the app and the hook. */
export class History extends Database {
  constructor(private readonly home: string) {
    super(() => join(privateFolder(home), FILE), WAIT_FOR_WRITER_MS);
  }

  /**
   * Whether a conversation has yet to be briefed on a topic, noting that it now has. The same `id` is granted
   * again, for the hook that gave up on a slow app and is asking on its own behalf.
   */
  claim(session: string, topic: string, id: string): boolean {
    this.run('INSERT OR IGNORE INTO briefed VALUES (?, ?, ?, ?)', session, topic, id, Date.now());
    return !this.hasBriefed(session, topic, id);
  }

  hasBriefed(session: string, topic: string, id: string): boolean {
    return (
      this.all('SELECT 1 FROM briefed WHERE session = ? AND topic = ? AND id != ?', session, topic, id)
        .length > 0
    );
  }

  forgetConversation(session: string): void {
    this.run('DELETE FROM briefed WHERE session = ?', session);
  }

  /** Of two briefings for one prompt, Claude received the hook's own. */
  add(briefing: PastBriefing): void {
    const sql = `INSERT OR ${briefing.wasOffline ? 'REPLACE' : 'IGNORE'} INTO briefings VALUES (?, ?, ?)`;
    this.run(sql, briefing.id, briefing.at, JSON.stringify(briefing));
  }

  dropOlderThan(days: number): void {
    this.run('DELETE FROM briefings WHERE at < ?', Date.now() - days * DAY_MS);
    this.run('DELETE FROM briefed WHERE at < ?', Date.now() - CONVERSATION_DAYS * DAY_MS);
  }

  /** Newest first. */
  list(limit = MAX_LISTED): PastBriefing[] {
    const sql = 'SELECT briefing FROM briefings ORDER BY at DESC, rowid DESC LIMIT ?';
    return this.column<string>(sql, limit).map((json) => JSON.parse(json) as PastBriefing);
  }

  /** Leaves no trace of them in the file or its log. */
  clear(): void {
    this.exec('DELETE FROM briefings; VACUUM; PRAGMA wal_checkpoint(TRUNCATE)');
  }

  protected override setUp(): void {
    try {
      this.exec('PRAGMA secure_delete = ON');
      if (this.ensureSchema(SCHEMA) !== VERSION) throw new Error('written by a later release');
    } catch (error) {
      const [path, cause] = [join(this.home, FILE), explain(error)];
      throw new Problem({
        zh: `打不开 ${path}（${cause.zh}）。请升级立项助手；若文件已损坏，请把它移走。`,
        en: `Cannot open ${path} (${cause.en}). Upgrade ECC Intent or, if the file is damaged, move it away.`,
      });
    }
  }
}
