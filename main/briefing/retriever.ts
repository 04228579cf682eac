import { Decisions, type Stored } from '../lessons/decisions.ts';
import { foldersOf, isCurrent } from '../lessons/folders.ts';
import type { LessonIndex } from '../lessons/index/database.ts';
import { basisOf, sourceAt, type Basis } from '../lessons/index/read.ts';
import { filesWith } from '../lessons/index/survey.ts';
import { resembles } from '../lessons/indexer/anchors.ts';
import type { Lesson, Source } from '../lessons/lesson.ts';
import { markOf, type Mark } from '../lessons/marks.ts';
import { firstOfEach, type Meaning } from '../lessons/search/search.ts';
import { isAt, type Anchor } from '../lessons/statements.ts';
import type { Gate } from '../scope/release.ts';
import type { Settings } from '../settings/schema.ts';
import { isOnDeadShare } from '../settings/team-settings.ts';
import type { Context } from './reader.ts';

/** The app has a warm model and an indexer. The hook on its own has only the index on disk. */
export interface Retriever {
  read<T>(work: (index: LessonIndex) => Promise<T>): Promise<T>;
  meaningOf(query: string): Meaning | undefined;
  /** Brings the index up to date, as far as time allows. */
  catchUp(): Promise<unknown>;
  /** Takes in colleagues' decisions, where that is not done already. */
  pullDecisions?(settings: Settings): Promise<unknown>;
  unreachable(folders: string[]): Promise<string[]>;
}

export interface Picked {
  /** Those that will leave. */
  given: Sourced[];
}

/** A lesson, or a passage, which has no key. */
type Sourced = Pick<Lesson, 'source'> & { key?: string };

type Pending = Anchor & { key?: string };

/** After this many picks from changed files, as after a checkout, only files already checked are picked from. */
const MAX_PICKS = 4;

const versionOf = ({ source }: Sourced) => `${source.fingerprint} ${source.path}`;

/**
 * Picks lessons or passages, and checks them against their files. The index may be behind, with the app closed or on
 * a drive that sends no notifications, and a lesson may have been retired or made confidential since. Such a file's
 * lessons are withheld, as are those of a decision that the index has yet to follow, and `isBehind` says so.
 * `timeoutMs` is for the drive.
 */
export async function pickCurrent<Result extends Picked>(
  retriever: Retriever,
  { home, settings }: Context,
  pick: (index: LessonIndex, isUsable: (found: Sourced) => boolean) => Promise<Result>,
  timeoutMs?: number,
): Promise<Result & { isBehind: boolean }> {
  await retriever.pullDecisions?.(settings);
  const decisions = new Decisions(home).file.read();
  const coverage = (index: LessonIndex) => {
    const basis = basisOf(index);
    const pending = pendingOf(decisions, basis, settings);
    return {
      isDecided: (found: Sourced) => pending?.every((each) => !mayReach(each, found, index)) ?? false,
      isWhole: pending?.length === 0 && foldersOf(settings).every((folder) => basis.folders.includes(folder)),
    };
  };
  const isUnchanged = async ({ source }: Sourced) =>
    isOnDeadShare(settings, source.path) || isCurrent(source, timeoutMs);

  return retriever.read(async (index) => {
    let hasCaughtUp = !coverage(index).isWhole;
    if (hasCaughtUp) await retriever.catchUp();
    const checked = new Map<string, boolean>();
    let stale: Source[] = [];
    for (let picks = 1; ; picks++) {
      const { isDecided, isWhole } = coverage(index);
      const result = await pick(
        index,
        (found) => isDecided(found) && (checked.get(versionOf(found)) ?? picks < MAX_PICKS),
      );
      const unchecked = firstOfEach(result.given, versionOf).filter(
        (found) => !checked.has(versionOf(found)),
      );
      const current = await Promise.all(unchecked.map(isUnchanged));
      unchecked.forEach((found, at) => checked.set(versionOf(found), current[at] === true));
      if (current.every(Boolean)) {
        const isIndexed = ({ path, fingerprint }: Source) =>
          sourceAt(index, path)?.fingerprint === fingerprint;
        return { ...result, isBehind: !isWhole || stale.some(isIndexed) };
      }
      stale = [...stale, ...unchecked.flatMap(({ source }, at) => (current[at] ? [] : source))];
      if (!hasCaughtUp) await retriever.catchUp();
      hasCaughtUp = true;
    }
  });
}

/** Whether a lesson is within the scope, usable as `pickCurrent` judges it, and not hidden by this PM. */
export function mayBeGiven(gate: Gate, isUsable: (lesson: Lesson) => boolean, marks: Mark[]) {
  return (lesson: Lesson) => gate.allows(lesson) && isUsable(lesson) && !markOf(marks, lesson)?.hidden;
}

/** Where the index may be behind what PMs have decided. Undefined if that may be anywhere. */
function pendingOf(stored: Stored, basis: Basis, { team }: Settings): Pending[] | undefined {
  const pending = stored.statements.filter(
    ({ revision, says }) => revision > basis.decisions && says !== 'pins',
  );
  if (basis.decisions > stored.revision || pending.some(({ about }) => about === 'name')) return undefined;
  const neverRead = team?.sharedFolders.filter((folder) => !stored.exchanged.folders.includes(folder)) ?? [];
  return [...pending, ...neverRead.map((path) => ({ path, contents: [] }))];
}

/** A decision also reaches the same lesson in other files, and files much like its own. Passages are not traced. */
function mayReach(pending: Pending, { key }: Sourced, index: LessonIndex): boolean {
  if (!key || key === pending.key) return true;
  return filesWith(index, key).some((file) => isAt(pending, file) || resembles(pending, file.content));
}
