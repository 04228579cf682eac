import { answerHook, type Pipeline } from '../main/briefing/answer.ts';
import { History } from '../main/briefing/history.ts';
import type { offlineRetriever } from '../main/briefing/offline.ts';
import { PromptReader } from '../main/briefing/reader.ts';
import type { HookEvent } from '../main/claude/protocol.ts';

/** The app is closed, frozen or has crashed: the same pipeline runs here. */
export function openFallback(
  home: string,
  afterwards: Pipeline['afterwards'] = (work) => setImmediate(() => void work()),
) {
  const reader = new PromptReader(home);
  const history = new History(home);
  let lessons: ReturnType<typeof offlineRetriever> | undefined;
  const retriever = async () => {
    const offline = await import('../main/briefing/offline.ts');
    return (lessons ??= offline.offlineRetriever(home));
  };
  return {
    answer: (event: HookEvent) =>
      answerHook(event, { reader, history, retriever, isOffline: true, afterwards }),
    /** The next answer opens the databases again. */
    closeDatabases() {
      history.close();
      lessons?.close();
      lessons = undefined;
    },
  };
}
