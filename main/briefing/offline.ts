import { covers, foldersOf, isCurrent, isReachable } from '../lessons/catalog.ts';
import { isCorruption, LessonIndex } from '../lessons/lesson-index.ts';
import type { Words } from '../platform/problem.ts';
import { within } from '../platform/within.ts';
import type { Briefer } from './brief-once.ts';
import { chooseLessons } from './choose-lessons.ts';
import { unreachableNotice, type FoundLessons } from './compose.ts';
import { History } from './history.ts';
import type { KickOff } from './reader.ts';

const WAIT_FOR_WRITER_MS = 100;

const INCOMPLETE: Words = {
  zh: '教训索引还没更新完。打开立项助手或运行 ecc-intent index 即可补全。',
  en: 'The lesson index is not up to date. Open ECC Intent, or run "ecc-intent index".',
};

/** Briefs by keywords from the index on disk. It may mend the index until `mendUntil`, a time since 1970. */
export function offlineBriefer(home: string, mendUntil: number): Briefer {
  const index = new LessonIndex(home, WAIT_FOR_WRITER_MS);
  const findLessons = (kickOff: KickOff) =>
    findByKeywords(index, kickOff, mendUntil).catch((error: unknown) => {
      if (!isCorruption(error)) throw error;
      index.discard();
      return findByKeywords(index, kickOff, mendUntil);
    });
  return { history: new History(home), findLessons, isOffline: true };
}

async function findByKeywords(
  index: LessonIndex,
  kickOff: KickOff,
  mendUntil: number,
): Promise<FoundLessons> {
  const folders = foldersOf(kickOff.settings);
  const reachable = Promise.all(folders.map(isReachable));
  const choose = async () => {
    const { lessons, nextBest } = await chooseLessons(index, kickOff);
    // Nothing watches the files now, and a lesson may have been retired or made confidential since.
    const current = await Promise.all(lessons.map(({ lesson }) => isCurrent(index, lesson)));
    return { lessons: lessons.filter((_, at) => current[at]), nextBest, isStale: current.includes(false) };
  };

  const notices: Words[] = [];
  let found = covers(index, folders) ? await choose() : undefined;
  if (!found || found.isStale) {
    const { syncIndex } = await import('../lessons/sync.ts');
    const timeLeft = Math.max(0, mendUntil - Date.now());
    const synced = within(
      timeLeft,
      syncIndex(index, { folders, rules: kickOff.rules }, AbortSignal.timeout(timeLeft)),
    );
    if (!(await synced.catch(() => undefined))) notices.push(INCOMPLETE);
    found = await choose();
  }
  const isUp = await reachable;
  notices.push(...folders.filter((_, at) => !isUp[at]).map(unreachableNotice));
  return { lessons: found.lessons, nextBest: found.nextBest, method: 'keywords', notices };
}
