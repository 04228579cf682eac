import type { HookAnswer, HookEvent } from '../claude/protocol.ts';
import { isInside } from '../platform/paths.ts';
import type { Briefer } from './brief-once.ts';
import { isKickOff, type PromptReader } from './reader.ts';

/** What the hook says to an event, with the app or without. Only a kick-off loads the rest of the pipeline. */
export async function answerHook(
  event: HookEvent,
  reader: PromptReader,
  getBriefer: () => Briefer | Promise<Briefer>,
): Promise<HookAnswer | null> {
  if (event.kind === 'compacted') {
    (await getBriefer()).history.forgetConversation(event.session);
    return null;
  }
  const context = await reader.context();
  const { paused, mutedFolders } = context.settings;
  const isSilenced = paused || mutedFolders.some((folder) => isInside(folder, event.cwd));
  if (isSilenced && !event.isProbe) return null;
  const reading = reader.read(event.prompt, context);
  if (!isKickOff(reading)) return null;
  const { briefOnce } = await import('./brief-once.ts');
  return briefOnce(event, reading, await getBriefer());
}
