import { isCurrent } from '../lessons/catalog.ts';
import type { LessonIndex } from '../lessons/lesson-index.ts';
import type { Meaning } from '../lessons/search.ts';
import { chooseLessons } from './choose-lessons.ts';
import type { KickOff } from './reader.ts';

/**
 * Chooses lessons and checks them against their files. The index may be behind, with the app closed or on a
 * drive that sends no notifications, and a lesson may have been retired or made confidential since.
 */
export async function currentLessons(
  index: LessonIndex,
  kickOff: KickOff,
  mendIndex: () => Promise<unknown>,
  meaning?: Promise<Meaning | undefined>,
): ReturnType<typeof chooseLessons> {
  const choose = async () => {
    const found = await chooseLessons(index, kickOff, meaning);
    const current = await Promise.all(found.lessons.map(({ lesson }) => isCurrent(index, lesson)));
    return { found: { ...found, lessons: found.lessons.filter((_, at) => current[at]) }, current };
  };
  const { found, current } = await choose();
  if (current.every(Boolean)) return found;
  await mendIndex();
  return (await choose()).found;
}
