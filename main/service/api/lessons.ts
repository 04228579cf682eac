import { realpathSync } from 'node:fs';
import * as v from 'valibot';
import { allLessons, foldersOf, lessonAt, passagesOf } from '../../lessons/catalog.ts';
import type { Hit, Lesson } from '../../lessons/lesson.ts';
import { MarkSchema } from '../../lessons/marks.ts';
import { firstOfEach, search, SEARCH_CANDIDATES } from '../../lessons/search.ts';
import { isInside } from '../../platform/paths.ts';
import { Problem } from '../../platform/problem.ts';
import { lessonFilter, LessonFilterSchema } from '../lesson-filter.ts';
import type { Parts } from '../parts.ts';
import { method, NOTHING, text } from './method.ts';

const MAX_TOP = 1000;
const SIMILAR = 4;
/** Below this, a lesson is merely the least unlike. */
const SIMILAR_SCORE = 0.38;

const filter = v.optional(LessonFilterSchema, {});
type Filter = v.InferOutput<typeof LessonFilterSchema>;

async function searchLessons(parts: Parts, query: string, top: number, only: Filter) {
  const { library, marks } = parts;
  await parts.lessonsReady();
  const accept = lessonFilter(only, await parts.context(), marks.byPath());
  const isBlank = query.trim() === '';
  const meaning = isBlank ? undefined : library.meaningOf(query);
  const found = await library.healing(() =>
    search(library.index, { text: query, meaning, accept, wanted: top, candidates: SEARCH_CANDIDATES }),
  );
  return { ...found, hits: found.hits.slice(0, top) };
}

/** The only files that the API reads, changes or opens: indexed lessons that really lie in a lesson folder. */
export async function ownLesson(parts: Parts, path: string): Promise<Lesson> {
  await parts.lessonsReady();
  const lesson = lessonAt(parts.library.index, path);
  const isListed = lesson && foldersOf((await parts.context()).settings).includes(lesson.folder);
  if (isListed && isInside(realpathSync(lesson.folder), realpathSync(path))) return lesson;
  throw new Problem({
    zh: `${path} 不是教训文件夹里的教训，请检查路径。`,
    en: `${path} is not a lesson in the lesson folders. Check the path.`,
  });
}

export const lessonMethods = {
  search: method(
    v.object({
      query: v.string(),
      top: v.optional(v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(MAX_TOP)), 10),
      filter,
    }),
    (parts, input) => searchLessons(parts, input.query, input.top, input.filter),
  ),

  /** Every lesson that passes the filter, newest first. */
  browse: method(v.object({ filter }), async (parts, input) => {
    await parts.lessonsReady();
    const accept = lessonFilter(input.filter, await parts.context(), parts.marks.byPath());
    return (await parts.library.healing(() => allLessons(parts.library.index))).filter(accept);
  }),

  /** The customers that lessons name. */
  lessonCustomers: method(NOTHING, async (parts) => {
    const { directory } = await parts.context();
    const names = allLessons(parts.library.index).flatMap(({ customers }) => customers);
    return [...new Set(names.map((name) => directory.byName(name)?.customer ?? name))].sort();
  }),

  /** `markdown` has blank lines in place of the front matter, so a hit's line is a line of it. */
  readLesson: method(v.object({ path: text }), async (parts, { path }) => {
    const lesson = await ownLesson(parts, path);
    const [{ readLessonFile }, { splitLesson }] = await Promise.all([
      import('../../lessons/lesson-file.ts'),
      import('../../lessons/markdown.ts'),
    ]);
    return { lesson, markdown: splitLesson(readLessonFile(path).text).body };
  }),

  /** Other lessons like a passage of a lesson, or like a text that is being written. */
  similarLessons: method(
    v.union([v.object({ path: text, line: v.optional(v.number()) }), v.object({ text: v.string(), filter })]),
    async (parts, input): Promise<Hit[]> => {
      const own = 'path' in input ? input.path : undefined;
      const query =
        'text' in input
          ? input.text
          : (passagesOf(parts.library.index, input.path, 1, input.line)[0]?.text ?? '');
      const { hits } = await searchLessons(parts, query, 5 * SIMILAR, 'filter' in input ? input.filter : {});
      const others = hits.filter(({ lesson, score }) => lesson.path !== own && score >= SIMILAR_SCORE);
      return firstOfEach(others, ({ lesson }) => lesson.path).slice(0, SIMILAR);
    },
  ),

  marks: method(NOTHING, ({ marks }) => [...marks.byPath().values()]),

  markLesson: method(
    MarkSchema,
    async (parts, mark) => {
      await ownLesson(parts, mark.path);
      await parts.marks.set(mark);
    },
    ['lessons'],
  ),

  /** Settles when the index is complete, the model's download included. `rebuild` starts it afresh. */
  updateIndex: method(v.object({ rebuild: v.optional(v.boolean(), false) }), async (parts, { rebuild }) => {
    await parts.settings();
    if (rebuild) await parts.library.rebuild();
    await parts.library.update('thorough');
    return parts.library.status();
  }),
};
