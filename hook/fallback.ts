import { answerHook } from '../main/briefing/answer.ts';
import { PromptReader } from '../main/briefing/reader.ts';
import type { HookAnswer, HookEvent } from '../main/claude/protocol.ts';

/** The app is closed, frozen or has crashed: the same pipeline runs here. */
export function answerAlone(home: string, event: HookEvent, mendUntil: number): Promise<HookAnswer | null> {
  return answerHook(event, new PromptReader(home), async () => {
    const { offlineBriefer } = await import('../main/briefing/offline.ts');
    return offlineBriefer(home, mendUntil);
  });
}
