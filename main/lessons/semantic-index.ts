import type { Embedder } from '../embedding/embedder.ts';
import { ProcessEnded } from '../embedding/model-process.ts';
import { Rerun } from '../platform/rerun.ts';
import { passageCount } from './catalog.ts';
import type { LessonIndex } from './lesson-index.ts';
import { MAX_QUERY_LENGTH, type Meaning } from './search.ts';
import { Vectors } from './vectors.ts';

const BATCH = 16;
const CRASHES_IN_A_ROW = 3;
/** With more of the library than this still to embed, meaning would favour the part that is done. */
const MAX_WAITING_SHARE = 0.1;

/** Keeps one model's vectors up to date with the index, and compares queries with them. */
export class SemanticIndex {
  private vectors: Vectors;
  private stopper = new AbortController();
  private readonly updates = new Rerun(() => this.work());
  private backlog: number[] = [];

  constructor(
    private readonly index: LessonIndex,
    readonly embedder: Embedder,
    /** A command that ends soon leaves a longer backlog than this to the app or to `index`. */
    public maxBacklog: number,
    private readonly onProgress: () => void,
  ) {
    this.vectors = new Vectors(index, embedder.model);
  }

  get waiting(): number {
    return this.backlog.length;
  }

  get isWorking(): boolean {
    return this.updates.isRunning;
  }

  get isUsable(): boolean {
    const isReady = this.embedder.state.phase === 'ready' && this.vectors.isLoaded;
    return isReady && this.waiting <= passageCount(this.index) * MAX_WAITING_SHARE;
  }

  /** Embeds what has no vector yet, if the model is ready. */
  async update(): Promise<void> {
    await this.updates.request();
    await this.updates.idle();
  }

  async meaningOf(query: string): Promise<Meaning | undefined> {
    if (!this.isUsable) return undefined;
    const vector = await this.embedder.embedQuery(query.slice(0, MAX_QUERY_LENGTH)).catch(() => undefined);
    return vector && this.vectors.around(vector);
  }

  /** The index has been discarded, and its text ids will be given out anew. */
  forget(): void {
    this.stopper.abort();
    this.stopper = new AbortController();
    this.vectors = new Vectors(this.index, this.embedder.model);
    this.backlog = [];
  }

  close(): void {
    this.stopper.abort();
    this.embedder.close();
  }

  private async work(): Promise<void> {
    const { signal } = this.stopper;
    try {
      signal.throwIfAborted();
      // Oldest first, and taken from the end: what the PM has just written is embedded next.
      this.backlog = (await this.vectors.catchUp(signal)).sort((a, b) => a - b);
      this.onProgress();
      if (this.embedder.state.phase === 'ready' && this.waiting <= this.maxBacklog)
        await this.embedBacklog(signal);
      if (!this.updates.isWantedAgain) await this.vectors.save(signal);
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      if (!this.updates.isWantedAgain) this.embedder.rest();
    }
  }

  private async embedBacklog(signal: AbortSignal): Promise<void> {
    let store = () => {};
    while (this.waiting > 0 && !this.updates.isWantedAgain) {
      const batch = this.backlog
        .splice(-BATCH)
        .map((id) => ({ id, text: this.vectors.textOf(id) }))
        .filter(({ text }) => text);
      const ids = batch.map(({ id }) => id);
      const texts = batch.map(({ text }) => text);
      // The model works on this batch while the one before is stored.
      const [vectors] = await Promise.all([this.embed(ids, texts), Promise.resolve().then(store)]);
      store = () => this.store(ids, vectors, signal);
    }
    store();
  }

  private async embed(ids: number[], texts: string[]): Promise<Float32Array[]> {
    for (let crashes = 1; ; crashes++) {
      try {
        return await this.embedder.embedPassages(texts);
      } catch (error) {
        if (error instanceof ProcessEnded && crashes < CRASHES_IN_A_ROW) continue;
        this.backlog.push(...ids);
        throw error;
      }
    }
  }

  private store(ids: number[], vectors: Float32Array[], signal: AbortSignal): void {
    signal.throwIfAborted();
    this.index.transaction(() => vectors.forEach((vector, at) => this.vectors.add(ids[at] ?? 0, vector)));
    this.onProgress();
  }
}
