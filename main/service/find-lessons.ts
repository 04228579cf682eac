import { queryFor } from '../briefing/choose-lessons.ts';
import { unreachableNotice, type LessonFinder } from '../briefing/compose.ts';
import { currentLessons } from '../briefing/current-lessons.ts';
import { within } from '../platform/within.ts';
import type { Parts } from './parts.ts';

/** Finds a kick-off's lessons with the model, or by keywords if the model takes longer than `patienceMs`. */
export function lessonFinder({ library }: Parts, patienceMs: number): LessonFinder {
  return async (kickOff) => {
    const meaning = within(patienceMs, library.meaningOf(queryFor(kickOff)));
    const mend = () => within(patienceMs, library.updateKeywords());
    const found = await library.healing(() => currentLessons(library.index, kickOff, mend, meaning));
    const notices = library.unreachable.map(({ path }) => unreachableNotice(path));
    return { ...found, notices };
  };
}
