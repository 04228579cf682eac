import { LessonIndex } from '../../main/lessons/index/database.ts';
import { Vectors } from '../../main/lessons/index/vectors.ts';
import { MODEL } from './bare-model.ts';
import { index, seededRandom } from './libraries.ts';

/** The vectors of an indexed library's lessons. */
export function vectorsIn({ home }) {
  const lessons = new LessonIndex(home, 10_000);
  const store = new Vectors(lessons, MODEL, 'lessons');
  const ids = lessons.column('SELECT DISTINCT textId FROM lessons ORDER BY textId');
  const vectors = [...store.vectorsOf(ids).values()];
  lessons.close();
  return vectors;
}

/** Indexes a library too large to embed in a benchmark, giving each text a blend of two real vectors. */
export async function indexWithBlends(sandbox, real) {
  sandbox.reconfigure({ model: 'none' });
  await index(sandbox);
  sandbox.reconfigure();
  const random = seededRandom(3);
  const pick = () => real[Math.floor(random() * real.length)];
  const lessons = new LessonIndex(sandbox.home, 10_000);
  const store = new Vectors(lessons, MODEL, 'lessons');
  lessons.transaction(() => {
    for (const id of lessons.column('SELECT id FROM texts WHERE id NOT IN (SELECT textId FROM vectors)')) {
      const [first, second] = [pick(), pick()];
      const blend = first.map((value, at) => 2 * value + second[at]);
      const length = Math.hypot(...blend);
      store.add(
        id,
        blend.map((value) => value / length),
      );
    }
  });
  lessons.close();
  await index(sandbox);
}
