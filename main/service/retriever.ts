import type { Pipeline } from '../briefing/answer.ts';
import type { Context } from '../briefing/reader.ts';
import type { Retriever } from '../briefing/retriever.ts';
import { within } from '../platform/within.ts';
import type { Parts } from './parts.ts';

/** Finds lessons with the model, or by keywords if the model takes longer than `timeoutMs`. */
export async function retrieverOf(parts: Parts, timeoutMs: number, context?: Context): Promise<Retriever> {
  const { library } = parts;
  await within(timeoutMs, parts.lessonsReady(context));
  return {
    read: (work) => library.healing(() => work(library.index)),
    meaningOf: (query) => library.meaningOf('lessons', query, timeoutMs),
    catchUp: () => within(timeoutMs, library.updateKeywords()),
    unreachable: async () => library.unreachable.map(({ path }) => path),
  };
}

export function pipelineOf(parts: Parts, timeoutMs: number): Pipeline {
  return {
    reader: parts.reader,
    history: parts.history,
    // The pipeline has just read the context. Its own might undo a later one.
    retriever: () => retrieverOf(parts, timeoutMs, parts.reader.latest),
    isOffline: false,
  };
}
