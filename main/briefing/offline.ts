import { covers, foldersOf, isReachable } from '../lessons/catalog.ts';
import { isCorruption, LessonIndex } from '../lessons/lesson-index.ts';
import type { Words } from '../platform/problem.ts';
import { within } from '../platform/within.ts';
import type { Briefer } from './brief-once.ts';
import { unreachableNotice, type FoundLessons } from './compose.ts';
import { currentLessons } from './current-lessons.ts';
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
  const notices: Words[] = [];
  const mend = async () => {
    const { syncIndex } = await import('../lessons/sync.ts');
    const timeLeft = Math.max(0, mendUntil - Date.now());
    const synced = syncIndex(index, { folders, rules: kickOff.rules }, AbortSignal.timeout(timeLeft));
    if (!(await within(timeLeft, synced).catch(() => undefined))) notices[0] = INCOMPLETE;
  };

  if (!covers(index, folders)) await mend();
  const found = await currentLessons(index, kickOff, mend);
  const isUp = await reachable;
  notices.push(...folders.filter((_, at) => !isUp[at]).map(unreachableNotice));
  return { ...found, notices };
}
