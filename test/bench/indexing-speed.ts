import { join } from 'node:path';
import { LessonIndex } from '../../main/lessons/index/database.ts';
import { Vectors } from '../../main/lessons/index/vectors.ts';
import { CLI } from '../support/processes.ts';
import { createSandbox } from '../support/sandbox.ts';
import { dot, loadBare, MODEL } from './bare-model.ts';
import { index, libraryOf, writeLessons } from './libraries.ts';
import { mean, percent } from './report.ts';
import { vectorsIn } from './stand-in-vectors.ts';
import { KICK_OFFS, timeProcess } from './timing.ts';

export async function indexingSpeed() {
  const embed = await loadBare();
  const rows = [];
  for (const [count, model] of [
    [300, MODEL.id],
    [3000, MODEL.id],
    [10_000, 'none'],
    [100_000, 'none'],
  ]) {
    const sandbox = createSandbox();
    const folder = join(sandbox.user, 'lessons');
    sandbox.configure({ lessonFolders: [folder], model });
    writeLessons({ ...sandbox, folder }, count, count);
    const { ms } = timeProcess(sandbox, [process.execPath, CLI, 'index']);
    const row = {
      lessons: count,
      model,
      '`index`, s': (ms / 1000).toFixed(1),
      'lessons a second': Math.round((count / ms) * 1000),
    };
    rows.push(row);
    if (model === 'none') continue;

    const lessons = new LessonIndex(sandbox.home, 1000);
    const texts = lessons.column('SELECT text FROM texts');
    lessons.close();
    const started = performance.now();
    for (const text of texts) await embed(text);
    row['share of the bare model'] = percent((performance.now() - started) / ms);
  }
  return rows;
}

/** Real vectors and real queries, in the product's own graph, against comparing with every vector. */
export async function recall() {
  const library = libraryOf(10_000);
  await index(library);
  const real = vectorsIn(library).slice(0, 10_000);
  const embed = await loadBare();
  const queries = [];
  for (const prompt of KICK_OFFS) queries.push(await embed(prompt));

  const lessons = new LessonIndex(createSandbox().home, 1000);
  const vectors = new Vectors(lessons, MODEL, 'passages');
  const measure = async (state, from, to) => {
    const live = real.slice(from, to).map((vector, at) => ({ id: from + at, vector }));
    lessons.transaction(() => {
      lessons.run('DELETE FROM passages');
      for (const { id, vector } of live) {
        lessons.run("INSERT INTO passages VALUES (?, 0, ?, '', '', '', NULL, '')", id, id);
        if (vectors.vectorsOf([id]).size === 0) vectors.add(id, vector);
      }
    });
    await vectors.catchUp(new AbortController().signal);
    const shares = queries.map((query) => {
      const exact = live
        .map(({ id, vector }) => [id, dot(vector, query)])
        .sort((a, b) => b[1] - a[1])
        .slice(0, 10);
      const found = [...vectors.nearest(query, 40).keys()].filter((id) => id >= from).slice(0, 10);
      return exact.filter(([id]) => found.includes(id)).length / 10;
    });
    return { graph: state, 'recall@10': mean(shares).toFixed(3) };
  };
  return [await measure('7,500 lessons', 0, 7500), await measure('After a third are replaced', 2500, 10_000)];
}
