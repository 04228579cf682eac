import type { Embedder, ModelState } from '../../embedding/embedder.ts';
import { ProcessEnded } from '../../embedding/model-process.ts';
import { Rerun } from '../../platform/rerun.ts';
import { within } from '../../platform/within.ts';
import { SHELVES, type LessonIndex, type Shelf } from '../index/database.ts';
import { countOf } from '../index/read.ts';
import { NoGraph, Vectors } from '../index/vectors.ts';
import { MAX_QUERY_LENGTH, type Meaning } from './search.ts';

const BATCH = 16;
const CRASHES_IN_A_ROW = 3;
/** With more of a shelf than this still to embed, meaning would favour the part that is done. */
const MAX_WAITING_SHARE = 0.1;

type Shelves = Record<Shelf, { vectors: Vectors; backlog: number[] }>;

export interface Host {
  onProgress(): void;
  /** Settles once the indexer is not writing, so that this thread never waits for its lock. */
  whenFree(): Promise<void>;
}

/** Keeps one model's vectors up to date with the index, and compares queries with them. */
export class SemanticIndex {
  private shelves: Shelves;
  private stopper = new AbortController();
  private noGraph: NoGraph | undefined;
  private readonly updates = new Rerun(() => this.work());

  constructor(
    private readonly index: LessonIndex,
    readonly embedder: Embedder,
    /** A command that ends soon leaves a longer backlog than this to the app or to `index`. */
    public maxBacklog: number,
    private readonly host: Host,
  ) {
    this.shelves = this.emptyShelves();
  }

  /** The model's, unless its vectors cannot be searched. */
  get state(): ModelState {
    return this.noGraph ? { phase: 'failed', problem: this.noGraph.words } : this.embedder.state;
  }

  get waiting(): number {
    return this.shelves.lessons.backlog.length + this.shelves.passages.backlog.length;
  }

  get isWorking(): boolean {
    return this.updates.isRunning;
  }

  isUsable(shelf: Shelf): boolean {
    const { vectors, backlog } = this.shelves[shelf];
    const isReady = this.embedder.state.phase === 'ready' && vectors.isLoaded;
    return (
      isReady && (backlog.length === 0 || backlog.length <= countOf(this.index, shelf) * MAX_WAITING_SHARE)
    );
  }

  /** Embeds what has no vector yet, if the model is ready. */
  async update(): Promise<void> {
    await this.updates.request();
    await this.updates.idle();
  }

  /** Sets the model to work on a query, if it can be used. */
  meaningOf(shelf: Shelf, text: string, timeoutMs?: number): Meaning | undefined {
    if (!this.isUsable(shelf)) return undefined;
    const embedded = this.embedder.embedQuery(text.slice(0, MAX_QUERY_LENGTH)).catch(() => undefined);
    const inTime = timeoutMs === undefined ? embedded : within(timeoutMs, embedded);
    const { unrelated, close } = this.embedder.model.cosines;
    const scaled = (cosine: number) => (cosine - unrelated) / (close - unrelated);
    return async (count, textIds) => {
      const { vectors } = this.shelves[shelf];
      const stored = vectors.vectorsOf(textIds);
      const query = await inTime;
      if (!query) return undefined;
      return {
        nearest: new Map(Array.from(vectors.nearest(query, count), ([id, cosine]) => [id, scaled(cosine)])),
        asked: new Map(Array.from(stored, ([id, vector]) => [id, scaled(dot(vector, query))])),
      };
    };
  }

  /** The index has been discarded, and its text ids will be given out anew. */
  forget(): void {
    this.stopper.abort();
    this.stopper = new AbortController();
    this.shelves = this.emptyShelves();
  }

  close(): void {
    this.stopper.abort();
    this.embedder.close();
  }

  private emptyShelves(): Shelves {
    const empty = (shelf: Shelf) => ({
      vectors: new Vectors(this.index, this.embedder.model, shelf),
      backlog: [],
    });
    return { lessons: empty('lessons'), passages: empty('passages') };
  }

  private async work(): Promise<void> {
    const { signal } = this.stopper;
    const whenFree = async () => {
      await this.host.whenFree();
      signal.throwIfAborted();
    };
    // Lessons go first, since briefings need nothing else.
    const shelves = SHELVES.map((shelf) => this.shelves[shelf]);
    try {
      signal.throwIfAborted();
      for (const shelf of shelves) shelf.backlog = await shelf.vectors.catchUp(signal);
      this.host.onProgress();
      for (const shelf of shelves) {
        const mayEmbed = this.embedder.state.phase === 'ready' && shelf.backlog.length <= this.maxBacklog;
        if (mayEmbed) await this.embedBacklog(shelf, whenFree);
        if (!this.updates.isWantedAgain) await shelf.vectors.save(whenFree);
      }
    } catch (error) {
      if (error instanceof NoGraph) this.noGraph = error;
      else if (!signal.aborted) throw error;
    } finally {
      if (!this.updates.isWantedAgain) this.embedder.rest();
    }
  }

  private async embedBacklog(
    { vectors, backlog }: Shelves[Shelf],
    whenFree: () => Promise<void>,
  ): Promise<void> {
    let stored = Promise.resolve();
    while (backlog.length > 0 && !this.updates.isWantedAgain) {
      // From the end: what the PM has just written is embedded next.
      const ids = backlog.splice(-BATCH).filter((id) => vectors.textOf(id));
      const embedded = this.embed(ids.map((id) => vectors.textOf(id))).catch((error: unknown) => {
        backlog.push(...ids);
        throw error;
      });
      // The model works on this batch while the one before is stored.
      const [found] = await Promise.all([embedded, stored]);
      stored = whenFree().then(() => {
        this.index.transaction(() => found.forEach((vector, at) => vectors.add(ids[at] ?? 0, vector)));
        this.host.onProgress();
      });
    }
    await stored;
  }

  private async embed(texts: string[]): Promise<Float32Array[]> {
    for (let crashes = 1; ; crashes++) {
      try {
        return await this.embedder.embedPassages(texts);
      } catch (error) {
        if (!(error instanceof ProcessEnded) || crashes === CRASHES_IN_A_ROW) throw error;
      }
    }
  }
}

export function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += (a[at] ?? 0) * (b[at] ?? 0);
  return sum;
}
