import { noticesOf, unreachableNotice } from '../briefing/notices.ts';
import { nameKey } from '../customers/name-finder.ts';
import { hasFilesIn } from '../lessons/index/read.ts';
import type { LibraryStatus } from '../lessons/library.ts';
import { explain, type Words } from '../platform/problem.ts';
import { disconnectionOf, type Disconnection } from './connection.ts';
import type { Parts } from './parts.ts';

export interface Status {
  state: 'ready' | 'indexing' | 'paused' | 'attention';
  isPaused: boolean;
  isIndexing: boolean;
  library: LibraryStatus;
  /** New customers and unfinished bases that wait for the PM. */
  suggestions: number;
  problems: Words[];
  disconnection?: Disconnection;
}

export async function statusOf(parts: Parts): Promise<Status> {
  const context = await parts.context();
  const library = parts.library.status();
  const { model } = library;
  const problems = [
    ...noticesOf(context),
    ...(context.problems.team ? [] : parts.team.problems),
    ...library.unreachable.map(({ path }) => unreachableNotice(path, hasFilesIn(parts.library.index, path))),
    ...(library.problem ? [library.problem] : []),
    ...(model.phase === 'failed' ? [model.problem] : []),
  ];
  let suggestions = 0;
  try {
    const { directory, settings } = context;
    const pending = [
      ...(await parts.suggestions.list(directory)),
      ...parts.bases.unresolved(directory),
      ...parts.bases.failures(directory),
    ];
    suggestions = new Set(pending.map(({ customer }) => nameKey(customer))).size;
    const unsaved = parts.registry.whyUnsaved(settings);
    if (unsaved) problems.push(unsaved);
    // No lesson is given while the pins or decisions are damaged.
    parts.marks.all();
  } catch (error) {
    problems.push(explain(error));
  }

  const isPaused = context.settings.paused;
  const isIndexing =
    (library.waiting > 0 && model.phase === 'ready') ||
    !library.checkedAt ||
    library.reading !== undefined ||
    model.phase === 'downloading' ||
    model.phase === 'loading';
  let state: Status['state'] = isIndexing ? 'indexing' : 'ready';
  const disconnection = disconnectionOf(parts.home);
  if (problems.length > 0 || suggestions > 0 || disconnection) state = 'attention';
  return {
    state: isPaused ? 'paused' : state,
    isPaused,
    isIndexing,
    library,
    suggestions,
    problems,
    disconnection,
  };
}
