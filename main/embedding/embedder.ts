import { rm } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { systemProxyFor } from '../platform/network.ts';
import { isInside } from '../platform/paths.ts';
import { explain, Problem, type Words } from '../platform/problem.ts';
import type { Progress } from './download.ts';
import { ModelProcess, ProcessEnded } from './model-process.ts';
import { findModel, isAddress, type Model, type ModelPlaces } from './models.ts';

export type ModelState =
  | { phase: 'off' | 'missing' | 'loading' | 'ready' }
  | { phase: 'downloading'; progress?: Progress }
  | { phase: 'failed'; problem: Words };

/** A warm model answers a query in well under a second. Past this it is replaced, and keywords answer. */
const QUERY_TIMEOUT_MS = 3000;
/** For loading the model, or a batch of passages at low priority. */
const WORK_TIMEOUT_MS = 120_000;

/** One core is left to the app, which matches keywords meanwhile. */
const QUERY_THREADS = availableParallelism() > 2 ? 2 : 1;
const INDEXING_THREADS = Math.min(4, availableParallelism());

/**
 * One model, in two processes: a warm one for queries, and one of low priority that exists only while there
 * are passages to embed. A prompt's query therefore never waits behind indexing.
 */
export class Embedder {
  state: ModelState = { phase: 'missing' };
  private folder = '';
  private preparing: Promise<void> | undefined;
  private closed = false;
  private readonly queries = new ModelProcess({ onCrash: () => this.restart() });
  private readonly indexing = new ModelProcess({ background: true });
  private readonly fetching = new ModelProcess({
    onProgress: (progress) => this.enter({ phase: 'downloading', progress }),
  });

  constructor(
    readonly model: Model,
    readonly places: ModelPlaces,
    private readonly onChange: () => void,
    private readonly onRestarted?: () => void,
  ) {}

  /** Brings the model to `ready` if it can. Never rejects: `state` tells how it went. */
  prepare(mayDownload: boolean): Promise<void> {
    if (this.state.phase === 'ready' || this.closed) return Promise.resolve();
    return (this.preparing ??= this.load(mayDownload)
      .catch((error: unknown) => this.enter({ phase: 'failed', problem: explain(error) }))
      .finally(() => (this.preparing = undefined)));
  }

  async embedQuery(query: string): Promise<Float32Array | undefined> {
    const [vector] = await this.embed(this.queries, QUERY_THREADS, [this.model.queryPrefix + query]);
    return vector;
  }

  embedPassages(texts: string[]): Promise<Float32Array[]> {
    return this.embed(this.indexing, INDEXING_THREADS, texts);
  }

  /** Frees the indexing process's memory. */
  rest(): void {
    this.indexing.stop();
  }

  close(): void {
    this.closed = true;
    for (const child of [this.queries, this.indexing, this.fetching]) child.stop();
  }

  private async embed(child: ModelProcess, threads: number, texts: string[]): Promise<Float32Array[]> {
    if (this.closed) throw new ProcessEnded();
    const isWarm = child === this.queries && this.state.phase === 'ready';
    const request = { model: this.model, folder: this.folder, threads, texts };
    return child.run('embed', request, isWarm ? QUERY_TIMEOUT_MS : WORK_TIMEOUT_MS);
  }

  private async load(mayDownload: boolean): Promise<void> {
    const found = await findModel(this.model, this.places);
    if (!found && !mayDownload) return this.enter({ phase: 'missing' });
    this.folder = found ?? (await this.fetch());
    this.enter({ phase: 'loading' });
    try {
      await this.embedQuery('预热 warm up');
    } catch (error) {
      this.queries.stop();
      if (error instanceof ProcessEnded) throw error;
      const isDamagedDownload = found && isInside(this.places.cache, found) && isDamage(error);
      if (!isDamagedDownload || !mayDownload) throw this.cannotLoad(error);
      await rm(found, { recursive: true, force: true });
      return this.load(true);
    }
    this.enter({ phase: 'ready' });
  }

  private async fetch(): Promise<string> {
    this.enter({ phase: 'downloading' });
    const { source } = this.places;
    const proxy = isAddress(source) ? await systemProxyFor(source) : undefined;
    if (this.closed) throw new ProcessEnded();
    return this.fetching
      .run('fetch', { model: this.model, places: this.places, proxy })
      .finally(() => this.fetching.stop());
  }

  /** Only a model that was working is restarted, so one that crashes while loading cannot loop. */
  private restart(): void {
    if (this.state.phase !== 'ready') return;
    this.enter({ phase: 'loading' });
    void this.prepare(false).then(() => this.closed || this.onRestarted?.());
  }

  private cannotLoad(error: unknown): Problem {
    const cause = explain(error);
    return new Problem({
      zh: `无法加载 ${this.folder} 中的模型：${cause.zh}。请运行 ecc-intent index 重新获取，或重新安装。`,
      en: `Could not load the model in ${this.folder}: ${cause.en}. Run "ecc-intent index" to fetch it again, or reinstall.`,
    });
  }

  private enter(state: ModelState): void {
    this.state = state;
    if (!this.closed) this.onChange();
  }
}

/** A runtime that cannot load its own library is not mended by fetching the model again. */
function isDamage(error: unknown): boolean {
  return !/\.node\b|\.so\b|\.dll\b|\.dylib\b|module/i.test(explain(error).en);
}
