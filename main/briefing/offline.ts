import { isReachable } from '../lessons/folders.ts';
import { LessonIndex } from '../lessons/index/database.ts';
import { PROMPT_TIMEOUT_MS } from '../platform/drive.ts';
import type { Retriever } from './retriever.ts';

const WAIT_FOR_WRITER_MS = 100;

/** Finds lessons by keywords in the index on disk, which it never changes. */
export function offlineRetriever(home: string): Retriever & { close(): void } {
  const index = new LessonIndex(home, WAIT_FOR_WRITER_MS);
  return {
    read: (work) => work(index),
    meaningOf: () => undefined,
    catchUp: async () => undefined,
    async pullDecisions({ team }) {
      if (team && !team.away)
        await (await import('../team/exchange.ts')).pullDecisions(home, team, PROMPT_TIMEOUT_MS);
    },
    async unreachable(folders) {
      const isUp = await Promise.all(folders.map((folder) => isReachable(folder)));
      return folders.filter((_, at) => !isUp[at]);
    },
    close: () => index.close(),
  };
}
