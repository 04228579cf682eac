import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { loadModel } from '../../main/embedding/inference.ts';
import { MODELS } from '../../main/embedding/models.ts';
import { LessonIndex } from '../../main/lessons/lesson-index.ts';
import { Vectors } from '../../main/lessons/vectors.ts';
import { ensureDefaultModel } from '../../scripts/tools/model.ts';
import { CLI } from '../support/processes.ts';
import { createSandbox } from '../support/sandbox.ts';
import { index, libraryOf, writeSections } from './libraries.ts';
import { mean, percent } from './report.ts';
import { vectorsIn } from './stand-in-vectors.ts';
import { KICK_OFFS, timeProcess } from './timing.ts';

const MODEL = MODELS['granite-97m'];
const loadBare = async () =>
  loadModel(MODEL, await ensureDefaultModel(), Math.min(4, availableParallelism()));

export async function indexingSpeed({ data }) {
  const embed = await loadBare();
  const rows = [];
  for (const [sections, model] of [
    [300, MODEL.id],
    [3000, MODEL.id],
    [10_000, 'none'],
    [100_000, 'none'],
  ]) {
    const sandbox = createSandbox();
    const folder = join(sandbox.user, 'lessons');
    sandbox.configure({ lessonFolders: [folder], model });
    writeSections({ ...sandbox, folder }, sections, data, sections);
    const { ms } = timeProcess(sandbox, [process.execPath, CLI, 'index']);
    const row = {
      sections,
      model,
      '`index`, s': (ms / 1000).toFixed(1),
      'sections a second': Math.round((sections / ms) * 1000),
    };
    rows.push(row);
    if (model === 'none') continue;

    const lessons = new LessonIndex(sandbox.home, 1000);
    const texts = lessons.column('SELECT id FROM texts').map((id) => new Vectors(lessons, MODEL).textOf(id));
    lessons.close();
    const started = performance.now();
    for (const text of texts) await embed(text);
    row['share of the bare model'] = percent((performance.now() - started) / ms);
  }
  return rows;
}

/** Real vectors and real queries, in the product's own graph, against comparing with every vector. */
export async function recall({ data }) {
  const library = libraryOf(10_000, data);
  await index(library);
  const real = vectorsIn(library).slice(0, 10_000);
  const embed = await loadBare();
  const queries = [];
  for (const prompt of KICK_OFFS) queries.push(await embed(prompt));

  const lessons = new LessonIndex(createSandbox().home, 1000);
  const vectors = new Vectors(lessons, MODEL);
  const measure = async (state, from, to) => {
    const live = real.slice(from, to).map((vector, at) => ({ id: from + at, vector }));
    lessons.transaction(() => {
      lessons.run('DELETE FROM passages');
      for (const { id, vector } of live) {
        lessons.run("INSERT INTO passages VALUES (?, 0, ?, 0, 0, '', '', '', '', '')", id, id);
        if (!vectors.vectorOf(id)) vectors.add(id, vector);
      }
    });
    await vectors.catchUp(new AbortController().signal);
    const shares = queries.map((query) => {
      const dot = (vector) => vector.reduce((sum, value, at) => sum + value * query[at], 0);
      const exact = live
        .map(({ id, vector }) => [id, dot(vector)])
        .sort((a, b) => b[1] - a[1])
        .slice(0, 10);
      const found = [...vectors.around(query).nearest(40).keys()].filter((id) => id >= from).slice(0, 10);
      return exact.filter(([id]) => found.includes(id)).length / 10;
    });
    return { graph: state, 'recall@10': mean(shares).toFixed(3) };
  };
  return [
    await measure('7,500 sections', 0, 7500),
    await measure('After a third are replaced', 2500, 10_000),
  ];
}
