import { Embedder, type ModelState } from '../embedding/embedder.ts';
import { modelPlaces, MODELS } from '../embedding/models.ts';
import type { Rules } from '../intent/rules-schema.ts';
import { explain, type Words } from '../platform/problem.ts';
import { Rerun } from '../platform/rerun.ts';
import type { Settings } from '../settings/schema.ts';
import { foldersOf, samplesFolder } from './folders.ts';
import { isCorruption, LessonIndex, type Shelf } from './index/database.ts';
import { countOf, documentCount, unreadFiles } from './index/read.ts';
import { Indexer, type SyncProgress } from './indexer/indexer.ts';
import type { Skipped } from './indexer/scan.ts';
import type { SyncResult } from './indexer/sync.ts';
import type { SearchMethod } from './lesson.ts';
import type { Meaning } from './search/search.ts';
import { SemanticIndex } from './search/semantic-index.ts';

const WAIT_FOR_WRITER_MS = 10_000;
/** About five seconds of embedding. */
const QUICK_BACKLOG = 300;
const MAX_LISTED_SKIPS = 200;

export interface LibraryStatus {
  folders: string[];
  isSample: boolean;
  documents: number;
  lessons: number;
  passages: number;
  /** How many changed files have been read, while that is under way. */
  reading?: SyncProgress;
  /** Lessons and passages that have no vector yet. */
  waiting: number;
  isWorking: boolean;
  method: SearchMethod;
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
  private readonly indexer = new Indexer(() => this.onChange('status'));
  private sources: { folders: string[]; rules: Rules; registry: string } | undefined;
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

  /** Returns whether the settings, the rules or the registry, by its fingerprint, call for an update. */
  configure(settings: Settings, rules: Rules, registry: string): boolean {
    const [before, sources] = [this.settings, this.sources];
    this.settings = settings;
    this.sources = { folders: foldersOf(settings), rules, registry };
    const isSameModel = before?.model === settings.model && before.modelSource === settings.modelSource;
    if (!isSameModel) this.startSemanticIndex();
    const isSame =
      sources?.rules === rules && sources.registry === registry && before?.registry === settings.registry;
    return !isSameModel || !isSame || sources.folders.join() !== this.sources.folders.join();
  }

  /** Brings the lessons, passages and keywords up to date. */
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

  meaningOf(shelf: Shelf, query: string, timeoutMs?: number): Meaning | undefined {
    return this.semantic?.meaningOf(shelf, query, timeoutMs);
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
    await this.attempt('integrity', () => Indexer.verify(this.home));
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
      documents: 0,
      lessons: 0,
      passages: 0,
      reading: this.indexer.progress,
      waiting: semantic?.waiting ?? 0,
      isWorking: this.syncs.isRunning || Boolean(semantic?.isWorking),
      method: 'keywords',
      model: semantic?.state ?? { phase: 'off' },
      checkedAt: lastSync?.at ?? null,
      skipped: [],
      unreachable: this.unreachable,
      wasRebuilt,
      problem: [...this.failures.values()][0],
    };
    try {
      return {
        ...status,
        documents: documentCount(index),
        lessons: countOf(index, 'lessons'),
        passages: countOf(index, 'passages'),
        method: semantic?.isUsable('lessons') ? 'hybrid' : 'keywords',
        skipped: [...unreadFiles(index, MAX_LISTED_SKIPS), ...(lastSync?.links ?? [])].slice(
          0,
          MAX_LISTED_SKIPS,
        ),
      };
    } catch (error) {
      return { ...status, problem: this.cannotIndex(error) };
    }
  }

  close(): void {
    this.stopper.abort();
    this.indexer.close();
    this.semantic?.close();
    this.index.close();
  }

  private startSemanticIndex(): void {
    this.semantic?.close();
    this.semantic = undefined;
    if (!this.settings || this.settings.model === 'none') return;
    const changed = () => this.onChange('status');
    const whenFree = () => this.syncs.idle().catch(() => undefined);
    const places = modelPlaces(this.home, this.settings.modelSource);
    // Nothing is embedded while the model starts again after a crash.
    const resume = () => void this.updateVectors();
    const embedder = new Embedder(MODELS[this.settings.model], places, changed, resume);
    this.semantic = new SemanticIndex(this.index, embedder, QUICK_BACKLOG, { onProgress: changed, whenFree });
  }

  private async sync(): Promise<void> {
    if (!this.sources || !this.settings || this.stopper.signal.aborted) return;
    const result = await this.indexer.sync({
      home: this.home,
      folders: this.sources.folders,
      rules: this.sources.rules,
      registryPath: this.settings.registry,
    });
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
