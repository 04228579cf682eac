// The entry of the indexer's process. Parsing blocks its thread, and a bad file can crash it.
import { explain, type Words } from '../../platform/problem.ts';
import { isCorruption, LessonIndex } from '../index/database.ts';
import { syncIndex, type SyncRequest, type SyncResult } from './sync.ts';

const WAIT_FOR_WRITER_MS = 10_000;

/** A pass over the lesson folders, or a check of the whole index. */
export type IndexerRequest = SyncRequest | { home: string; verify: true };

export type IndexerMessage =
  | { reading: string }
  | { done: number; total: number }
  | { result: SyncResult }
  | { problem: Words; isCorruption: boolean };

const send = (message: IndexerMessage) => new Promise<void>((sent) => process.send?.(message, () => sent()));

async function answer(request: IndexerRequest): Promise<IndexerMessage> {
  const index = new LessonIndex(request.home, WAIT_FOR_WRITER_MS);
  try {
    if ('verify' in request) {
      index.verify();
      return { result: { changed: 0, listed: [], unreachable: [], links: [] } };
    }
    const onReading = (reading: string) => send({ reading });
    const onProgress = (done: number, total: number) => void send({ done, total });
    return { result: await syncIndex(index, request, { onReading, onProgress }) };
  } catch (error) {
    return { problem: explain(error), isCorruption: isCorruption(error) };
  } finally {
    index.close();
  }
}

process.on('message', (request: IndexerRequest) => void answer(request).then(send));
// The channel closes however the host ends, even by kill -9.
process.on('disconnect', () => process.exit());
