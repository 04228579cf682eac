import { createHash } from 'node:crypto';
import { createReadStream, existsSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { setImmediate as letOthersRun } from 'node:timers/promises';
import hnswlib, { type HierarchicalNSW } from 'hnswlib-node';
import type { Model } from '../embedding/models.ts';
import type { LessonIndex } from './lesson-index.ts';
import type { Meaning } from './search.ts';
import { SLICE_MS } from './sync.ts';

const LINKS = 16;
const BUILD_BREADTH = 128;
const SEARCH_BREADTH = 200;
/** Replaced texts stay in the graph as stepping stones, which keeps recall up, until they are this share of it. */
const MAX_STALE_SHARE = 0.3;
/** Saving rewrites the whole file, so a few additions are left for the next start to repeat. */
const MAX_UNSAVED_SHARE = 0.01;

/** One model's vectors: stored in the index, and searched through an HNSW graph that can be rebuilt from them. */
export class Vectors {
  private graph: HierarchicalNSW | undefined;
  private inGraph = new Set<number>();
  private unsaved = 0;

  constructor(
    private readonly index: LessonIndex,
    private readonly model: Model,
  ) {}

  get isLoaded(): boolean {
    return this.graph !== undefined;
  }

  /** Brings the graph in line with the stored vectors, and returns the texts that have none yet. */
  async catchUp(signal: AbortSignal): Promise<number[]> {
    const live = this.index.column<number>('SELECT DISTINCT textId FROM passages');
    let graph = this.graph ?? (await this.load());
    signal.throwIfAborted();
    let inGraph = this.graph ? this.inGraph : new Set(graph?.getIdsList());
    const stale = inGraph.size - live.filter((id) => inGraph.has(id)).length;
    if (!graph || stale > inGraph.size * MAX_STALE_SHARE) {
      graph = this.emptyGraph();
      graph.initIndex(live.length + 1, LINKS, BUILD_BREADTH);
      inGraph = new Set();
    }

    const missing: number[] = [];
    let until = performance.now() + SLICE_MS;
    for (const id of live.filter((id) => !inGraph.has(id))) {
      const vector = this.vectorOf(id);
      if (vector) this.addPoint(graph, inGraph, id, vector);
      else missing.push(id);
      if (performance.now() < until) continue;
      await letOthersRun();
      signal.throwIfAborted();
      until = performance.now() + SLICE_MS;
    }
    graph.setEf(SEARCH_BREADTH);
    this.graph = graph;
    this.inGraph = inGraph;
    return missing;
  }

  /** What the model reads for a text. Empty if its passages have just been removed. */
  textOf(id: number): string {
    const sql = 'SELECT ltrim(trail || char(10) || text, char(10)) FROM passages WHERE textId = ? LIMIT 1';
    return this.index.column<string>(sql, id)[0] ?? '';
  }

  add(id: number, vector: Float32Array): void {
    const bytes = new Uint8Array(vector.buffer, vector.byteOffset, vector.byteLength);
    this.index.run('INSERT OR REPLACE INTO vectors VALUES (?, ?, ?)', this.model.id, id, bytes);
    if (this.graph) this.addPoint(this.graph, this.inGraph, id, vector);
  }

  vectorOf(id: number): Float32Array | undefined {
    const sql = 'SELECT vector FROM vectors WHERE textId = ? AND model = ?';
    const [bytes] = this.index.column<Uint8Array>(sql, id, this.model.id);
    return bytes && new Float32Array(new Uint8Array(bytes).buffer);
  }

  /** How the stored texts compare with `query`. */
  around(query: Float32Array): Meaning {
    const { unrelated, close } = this.model.cosines;
    const scaled = (cosine: number) => (cosine - unrelated) / (close - unrelated);
    return {
      nearest: (count) => {
        const found = this.graph?.searchKnn([...query], Math.min(count, this.inGraph.size));
        return new Map(found?.neighbors.map((id, rank) => [id, scaled(1 - (found.distances[rank] ?? 1))]));
      },
      of: (id) => {
        const cosine = this.vectorOf(id)?.reduce((sum, value, at) => sum + value * (query[at] ?? 0), 0);
        return cosine === undefined ? undefined : scaled(cosine);
      },
    };
  }

  async save(signal: AbortSignal): Promise<void> {
    const { graph } = this;
    if (!graph || this.unsaved <= this.inGraph.size * MAX_UNSAVED_SHARE) return;
    this.unsaved = 0;
    this.atFile((name) => graph.writeIndexSync(name));
    const checksum = await this.checksum();
    signal.throwIfAborted();
    this.index.run('INSERT OR REPLACE INTO graphs VALUES (?, ?)', this.model.id, checksum);
  }

  /** hnswlib trusts its file and would crash on a damaged one, hence the checksum. */
  private async load(): Promise<HierarchicalNSW | undefined> {
    const [saved] = this.index.column<string>('SELECT checksum FROM graphs WHERE model = ?', this.model.id);
    if (!saved || !existsSync(this.path) || saved !== (await this.checksum())) return undefined;
    const graph = this.emptyGraph();
    try {
      this.atFile((name) => graph.readIndexSync(name));
      return graph;
    } catch {
      // hnswlib does not report a write that a full disk cut short; it shows here.
      return undefined;
    }
  }

  private addPoint(graph: HierarchicalNSW, inGraph: Set<number>, id: number, vector: Float32Array): void {
    if (inGraph.size >= graph.getMaxElements()) graph.resizeIndex(Math.ceil(inGraph.size * 1.25) + 64);
    graph.addPoint([...vector], id);
    inGraph.add(id);
    this.unsaved++;
  }

  private emptyGraph(): HierarchicalNSW {
    return new hnswlib.HierarchicalNSW('ip', this.model.dimensions);
  }

  private get path(): string {
    return join(this.index.folder, `${this.model.id}.hnsw`);
  }

  private async checksum(): Promise<string> {
    const hash = createHash('sha1');
    await pipeline(createReadStream(this.path, { highWaterMark: 2 ** 20 }), hash);
    return hash.digest('hex');
  }

  /** hnswlib opens files by narrow strings, which cannot spell a Chinese Windows user's folder. */
  private atFile(open: (asciiName: string) => void): void {
    const before = process.cwd();
    process.chdir(this.index.folder);
    try {
      open(`${this.model.id}.hnsw`);
    } finally {
      process.chdir(before);
    }
  }
}
