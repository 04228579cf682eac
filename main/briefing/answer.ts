import type { HookAnswer, HookEvent } from '../claude/protocol.ts';
import { hasLost } from '../claude/transcript.ts';
import { log } from '../platform/log.ts';
import { Problem } from '../platform/problem.ts';
import { isSameProject, type Scope } from '../scope/scope.ts';
import { NEW_CONVERSATION, withNameToday, type Conversation } from './conversation.ts';
import type { History } from './history.ts';
import { isMuted } from './muted.ts';
import type { Context, PromptReader, Reading } from './reader.ts';
import type { Retriever } from './retriever.ts';

const MAX_EARLIER = 5;
const TOO_LATE = { zh: '回答来得太晚。', en: 'The answer came too late.' };
/** A trial asks whether the hook runs. A correction or the team's rules may leave its sentence no kick-off. */
const RUNNING: HookAnswer = { text: 'ECC Intent is running.', summary: '' };

/** What answering needs. The app and the hook on its own differ only in the retriever. */
export interface Pipeline {
  reader: PromptReader;
  history: History;
  retriever: () => Promise<Retriever>;
  isOffline: boolean;
  /** Takes the work that can follow the answer. Without it, the answer waits. */
  afterwards?: (work: () => Promise<void>) => void;
}

/** One event, and all that has been worked out about it before deciding what to say. */
export interface Turn {
  event: HookEvent;
  context: Context;
  conversation: Conversation;
  /** Absent where the event has no prompt. */
  reading: Reading | undefined;
  scope: Scope;
}

export interface Response {
  answer: HookAnswer;
  /** What to remember of the conversation now. */
  changes: Partial<Conversation>;
  /** Keeps it for the window to show. */
  record?: () => Promise<void>;
}

/**
 * What the hook says to an event: prompt → intent → scope → lessons → briefing or reminder.
 * `asked` is a project whose briefing Claude has asked for, with the PM's consent to its customer.
 */
export async function answerHook(
  event: HookEvent,
  pipeline: Pipeline,
  asked?: Scope,
): Promise<HookAnswer | null> {
  const { reader, history } = pipeline;
  const { session, id, cwd, isProbe } = event;
  const context = await reader.context();
  const { paused, mutedFolders } = context.settings;
  const isSilenced = !isProbe && !asked && (paused || (await isMuted(mutedFolders, cwd)));
  if (isSilenced && 'prompt' in event) return null;

  // A full disk or a damaged record must not cost the PM the briefing.
  const tolerate = (error: unknown) => log(context.home, 'could not use the history', error);
  const tolerating = <T>(work: () => T) => {
    try {
      return work();
    } catch (error) {
      tolerate(error);
      return undefined;
    }
  };
  const isRemembered = !isProbe && session !== '';
  const recalled = isRemembered ? tolerating(() => history.conversation(session, id)) : undefined;
  const before = await withNameToday(recalled?.conversation ?? NEW_CONVERSATION, context);
  const losing = event.kind === 'compacted' || hasLost(event.transcript, before.briefed?.bookmark);
  const reading = 'prompt' in event ? reader.read(event.prompt, context) : undefined;
  // Only a kick-off is worth a second answer from Claude. After any other prompt, the briefing waits for the next.
  if (event.kind === 'answered' && !reading?.intent.category) {
    // The next prompt goes on from where this reading of the transcript ends.
    await losing;
    return null;
  }

  const [isLost, scope] = await Promise.all([losing, asked ?? reader.scopeOf(cwd, before, context, reading)]);
  const conversation = isLost || asked ? { ...before, briefed: undefined } : before;
  let response: Response | undefined;
  if (scope.category && !isSilenced) {
    const { respond } = await import('./respond.ts');
    response = await respond({ event, context, conversation, reading, scope }, pipeline, before.briefed?.id);
  }
  if (isProbe) return response?.answer ?? RUNNING;

  const after = await withNameToday(
    { ...conversation, ...movedTo(scope, conversation), ...response?.changes },
    context,
  );
  if (!response && JSON.stringify(after) === JSON.stringify(before)) return null;
  if (Date.now() > (event.expiresAt ?? Infinity)) throw new Problem(TOO_LATE);
  // Noted last, so that a hook that runs out of time leaves the conversation to be briefed by the next.
  const isFirst = tolerating(() =>
    history.transaction(() => {
      // The hook may be registered twice, and then both copies run at once.
      if (recalled && ![recalled.by, id].includes(history.conversation(session).by)) return false;
      if (isRemembered) history.remember(session, id, before, after);
      return true;
    }),
  );
  if (!response || isFirst === false) return null;
  const record = async () => response.record?.().catch(tolerate);
  if (pipeline.afterwards) pipeline.afterwards(record);
  else await record();
  return response.answer;
}

export function movedTo(scope: Scope, { scope: old, earlier }: Conversation): Partial<Conversation> {
  const isEmpty = !scope.category && !scope.domain && !scope.customer && !scope.question;
  if (isEmpty || JSON.stringify(scope) === JSON.stringify(old)) return {};
  const left =
    old?.category && old.customer && !isSameProject(old, scope) ? [{ ...old, question: undefined }] : [];
  return { scope, at: Date.now(), earlier: [...left, ...earlier].slice(0, MAX_EARLIER) };
}
