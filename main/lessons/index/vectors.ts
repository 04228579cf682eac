import { createHash } from 'node:crypto';
import { createReadStream, existsSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { setImmediate as letOthersRun } from 'node:timers/promises';
import type { HierarchicalNSW } from 'hnswlib-node';
import type { Model } from '../../embedding/models.ts';
import { explain, Problem } from '../../platform/problem.ts';
import type { LessonIndex, Shelf } from './database.ts';
import { IN_LIST } from './read.ts';

/** How long this may hold the thread before a waiting prompt gets its turn. */
const SLICE_MS = 10;
const MAX_RECENT = 3000;
const IDS_AT_A_TIME = 5000;
const LINKS = 16;
const BUILD_BREADTH = 128;
const SEARCH_BREADTH = 200;
/** Replaced texts stay in the graph as stepping stones, which keeps recall up, until they are this share of it. */
const MAX_STALE_SHARE = 0.3;
/** Saving rewrites the whole file, so a few additions are left for the next start to repeat. */
const MAX_UNSAVED_SHARE = 0.01;

/** The addon is compiled on installing, and only meaning search should fail if that went wrong. */
export class NoGraph extends Problem {}

async function emptyGraph({ dimensions }: Model): Promise<HierarchicalNSW> {
  try {
    const { default: hnswlib } = await import('hnswlib-node');
    return new hnswlib.HierarchicalNSW('ip', dimensions);
  } catch (error) {
    const [cause] = explain(error).en.split('\n');
    throw new NoGraph({
      zh: `无法加载 hnswlib-node（${cause}）。请重新安装立项助手。`,
      en: `hnswlib-node cannot be loaded (${cause}). Reinstall ECC Intent.`,
    });
  }
}

/** One model's vectors for one shelf: stored in the index, and searched through an HNSW graph built from them. */
export class Vectors {
  private graph: HierarchicalNSW | undefined;
  private inGraph = new Set<number>();
  private unsaved = 0;
  private readonly recent = new Map<number, Float32Array>();

  constructor(
    private readonly index: LessonIndex,
    private readonly model: Model,
    private readonly shelf: Shelf,
  ) {}

  get isLoaded(): boolean {
    return this.graph !== undefined;
  }

  /** Brings the graph in line with the stored vectors, and returns the texts that have none yet, oldest first. */
  async catchUp(signal: AbortSignal): Promise<number[]> {
    const live = await this.liveTexts();
    let graph = this.graph ?? (await this.load());
    signal.throwIfAborted();
    let inGraph = this.graph ? this.inGraph : new Set(graph?.getIdsList());
    const stale = inGraph.size - live.filter((id) => inGraph.has(id)).length;
    if (!graph || stale > inGraph.size * MAX_STALE_SHARE) {
      graph = await emptyGraph(this.model);
      graph.initIndex(live.length + 1, LINKS, BUILD_BREADTH);
      inGraph = new Set();
    }

    const missing: number[] = [];
    let until = performance.now() + SLICE_MS;
    for (const id of live.filter((id) => !inGraph.has(id))) {
      const vector = this.stored([id]).get(id);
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

  /** What the model reads for a text. Empty if it has just been removed. */
  textOf(id: number): string {
    return this.index.column<string>('SELECT text FROM texts WHERE id = ?', id)[0] ?? '';
  }

  add(id: number, vector: Float32Array): void {
    const bytes = new Uint8Array(vector.buffer, vector.byteOffset, vector.byteLength);
    this.index.run('INSERT OR REPLACE INTO vectors VALUES (?, ?, ?)', this.model.id, id, bytes);
    if (this.graph) this.addPoint(this.graph, this.inGraph, id, vector);
  }

  /** Of those texts that have one. A vector never changes, and the same ones are asked for at every kick-off. */
  vectorsOf(ids: number[]): Map<number, Float32Array> {
    const { recent } = this;
    if (recent.size > MAX_RECENT) recent.clear();
    for (const [id, vector] of this.stored(ids.filter((id) => !recent.has(id)))) recent.set(id, vector);
    const vectors = new Map<number, Float32Array>();
    for (const id of ids) {
      const vector = recent.get(id);
      if (vector) vectors.set(id, vector);
    }
    return vectors;
  }

  private stored(ids: number[]): Map<number, Float32Array> {
    const sql = `SELECT textId, vector FROM vectors WHERE textId ${IN_LIST} AND model = ?`;
    const rows = this.index.all<{ textId: number; vector: Uint8Array }>(
      sql,
      JSON.stringify(ids),
      this.model.id,
    );
    return new Map(
      rows.map(({ textId, vector }) => [textId, new Float32Array(new Uint8Array(vector).buffer)]),
    );
  }

  /** The texts whose vectors have the largest product with `query`, and those products. */
  nearest(query: Float32Array, count: number): Map<number, number> {
    const found = this.graph?.searchKnn([...query], Math.min(count, this.inGraph.size));
    return new Map(found?.neighbors.map((id, rank) => [id, 1 - (found.distances[rank] ?? 1)]));
  }

  /** `whenFree` settles once the index can be written without waiting. */
  async save(whenFree: () => Promise<void>): Promise<void> {
    const { graph } = this;
    if (!graph || this.unsaved <= this.inGraph.size * MAX_UNSAVED_SHARE) return;
    this.unsaved = 0;
    this.atFile((name) => graph.writeIndexSync(name));
    const checksum = await this.checksum();
    await whenFree();
    this.index.setFact(this.fileName, checksum);
  }

  private async liveTexts(): Promise<number[]> {
    const sql = `SELECT DISTINCT textId FROM ${this.shelf} WHERE textId > ? ORDER BY textId LIMIT ${IDS_AT_A_TIME}`;
    const ids: number[] = [];
    while (true) {
      const page = this.index.column<number>(sql, ids.at(-1) ?? 0);
      ids.push(...page);
      if (page.length < IDS_AT_A_TIME) return ids;
      await letOthersRun();
    }
  }

  /** hnswlib trusts its file and would crash on a damaged one, hence the checksum. */
  private async load(): Promise<HierarchicalNSW | undefined> {
    const saved = this.index.fact(this.fileName);
    if (!saved || !existsSync(this.path) || saved !== (await this.checksum())) return undefined;
    const graph = await emptyGraph(this.model);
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

  private get fileName(): string {
    return `${this.model.id}-${this.shelf}.hnsw`;
  }

  private get path(): string {
    return join(this.index.folder, this.fileName);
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
      open(this.fileName);
    } finally {
      process.chdir(before);
    }
  }
}
