import { Embedder, type ModelState } from '../embedding/embedder.ts';
import { modelPlaces, MODELS } from '../embedding/models.ts';
import type { Rules } from '../intent/rules-schema.ts';
import { explain, type Words } from '../platform/problem.ts';
import { Rerun } from '../platform/rerun.ts';
import type { Settings } from '../settings/schema.ts';
import { foldersOf, lessonCount, passageCount, samplesFolder, skippedFiles } from './catalog.ts';
import { isCorruption, LessonIndex } from './lesson-index.ts';
import type { Method } from './lesson.ts';
import type { Skipped } from './scan.ts';
import type { Meaning } from './search.ts';
import { SemanticIndex } from './semantic-index.ts';
import { syncIndex, type Sources, type SyncResult } from './sync.ts';

const WAIT_FOR_WRITER_MS = 10_000;
/** About five seconds of embedding. */
const QUICK_BACKLOG = 300;
const MAX_LISTED_SKIPS = 200;

export interface LibraryStatus {
  folders: string[];
  isSample: boolean;
  lessons: number;
  passages: number;
  /** Passages that have no vector yet. */
  waiting: number;
  isWorking: boolean;
  method: Method;
  model: ModelState;
  /** When the files were last compared with the index. */
  checkedAt: number | null;
  skipped: Skipped[];
  unreachable: Skipped[];
  /** The index was found damaged, and has been started afresh. */
  wasRebuilt: boolean;
  problem?: Words;
}

/** The lesson folders, their index and the model, kept in step with one another and with the settings. */
export class LessonLibrary {
  readonly index: LessonIndex;
  private readonly syncs = new Rerun(() => this.sync());
  private readonly stopper = new AbortController();
  private settings: Settings | undefined;
  private sources: Sources | undefined;
  private semantic: SemanticIndex | undefined;
  private lastSync: (SyncResult & { at: number }) | undefined;
  private wasRebuilt = false;
  private readonly failures = new Map<string, Words>();

  constructor(
    private readonly home: string,
    private readonly onChange: (what: 'status' | 'lessons') => void,
  ) {
    this.index = new LessonIndex(home, WAIT_FOR_WRITER_MS);
  }

  /** Every folder and subfolder that the last pass saw. */
  get listedFolders(): string[] {
    return this.lastSync?.listed ?? [];
  }

  get unreachable(): Skipped[] {
    return this.lastSync?.unreachable ?? [];
  }

  /** Returns whether the settings or the rules call for an update. */
  configure(settings: Settings, rules: Rules): boolean {
    const [before, sources] = [this.settings, this.sources];
    this.settings = settings;
    this.sources = { folders: foldersOf(settings), rules };
    const isSameModel = before?.model === settings.model && before.modelSource === settings.modelSource;
    if (!isSameModel) this.startSemanticIndex();
    return !isSameModel || sources?.rules !== rules || sources.folders.join() !== this.sources.folders.join();
  }

  /** Brings the passages and keywords up to date. */
  async updateKeywords(): Promise<void> {
    await this.attempt('keywords', () => this.syncs.request());
  }

  /**
   * Brings everything up to date. A `quick` update neither downloads the model nor takes on a long backlog.
   * Never rejects: `status` tells how it went.
   */
  async update(effort: 'quick' | 'thorough'): Promise<void> {
    const { semantic } = this;
    if (semantic && effort === 'thorough') semantic.maxBacklog = Infinity;
    const prepared = semantic?.embedder.prepare(effort === 'thorough');
    await this.updateKeywords();
    // The graph is loaded while the model starts; a second pass embeds once the model is ready.
    await this.updateVectors();
    await prepared;
    if (semantic?.waiting) await this.updateVectors();
  }

  async updateVectors(): Promise<void> {
    await this.attempt('vectors', async () => this.semantic?.update());
  }

  async meaningOf(query: string): Promise<Meaning | undefined> {
    return this.semantic?.meaningOf(query);
  }

  /** Runs `read`. If the index turns out damaged, it is rebuilt and `read` runs again. */
  async healing<T>(read: () => T | Promise<T>): Promise<T> {
    try {
      return await read();
    } catch (error) {
      if (!isCorruption(error)) throw error;
      this.wasRebuilt = true;
      await this.rebuild();
      return read();
    }
  }

  /** Reads the whole index, to find damage that no search has met yet. */
  async verify(): Promise<void> {
    await this.attempt('integrity', async () => {
      if (this.index.column('PRAGMA quick_check(1)')[0] !== 'ok') throw new Error('The index is corrupt');
    });
  }

  /** Starts the index afresh. Settles once keywords work; the vectors follow. */
  async rebuild(): Promise<void> {
    await this.syncs.idle().catch(() => undefined);
    this.index.discard();
    this.semantic?.forget();
    await this.syncs.request();
    void this.updateVectors();
  }

  status(): LibraryStatus {
    const folders = this.sources?.folders ?? [];
    const { semantic, lastSync, index, wasRebuilt } = this;
    const status: LibraryStatus = {
      folders,
      isSample: folders.includes(samplesFolder()),
      lessons: 0,
      passages: 0,
      waiting: semantic?.waiting ?? 0,
      isWorking: this.syncs.isRunning || Boolean(semantic?.isWorking),
      method: 'keywords',
      model: semantic?.embedder.state ?? { phase: 'off' },
      checkedAt: lastSync?.at ?? null,
      skipped: [],
      unreachable: this.unreachable,
      wasRebuilt,
      problem: [...this.failures.values()][0],
    };
    try {
      return {
        ...status,
        lessons: lessonCount(index),
        passages: passageCount(index),
        method: semantic?.isUsable ? 'hybrid' : 'keywords',
        skipped: [...skippedFiles(index), ...(lastSync?.links ?? [])].slice(0, MAX_LISTED_SKIPS),
      };
    } catch (error) {
      return { ...status, problem: this.cannotIndex(error) };
    }
  }

  close(): void {
    this.stopper.abort();
    this.semantic?.close();
    this.index.close();
  }

  private startSemanticIndex(): void {
    this.semantic?.close();
    this.semantic = undefined;
    if (!this.settings || this.settings.model === 'none') return;
    const changed = () => this.onChange('status');
    const places = modelPlaces(this.home, this.settings.modelSource);
    const embedder = new Embedder(MODELS[this.settings.model], places, changed);
    this.semantic = new SemanticIndex(this.index, embedder, QUICK_BACKLOG, changed);
  }

  private async sync(): Promise<void> {
    if (!this.sources || this.stopper.signal.aborted) return;
    const result = await syncIndex(this.index, this.sources, this.stopper.signal);
    this.lastSync = { ...result, at: Date.now() };
    if (result.changed > 0) this.onChange('lessons');
  }

  private async attempt(step: string, work: () => Promise<void>): Promise<void> {
    try {
      await this.healing(work);
      this.failures.delete(step);
    } catch (error) {
      if (!this.stopper.signal.aborted) this.failures.set(step, this.cannotIndex(error));
    }
    this.onChange('status');
  }

  private cannotIndex(error: unknown): Words {
    const cause = explain(error);
    return {
      zh: `无法更新教训索引：${cause.zh}。请确认 ${this.home} 可写且磁盘未满，再运行 ecc-intent index。`,
      en: `Could not update the lesson index: ${cause.en}. Make sure that ${this.home} is writable and the disk has room, then run "ecc-intent index".`,
    };
  }
}
