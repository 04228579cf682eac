import { Suggestions } from '../bases/suggestions.ts';
import type { HookAnswer, HookEvent } from '../claude/protocol.ts';
import { nameKey } from '../customers/directory.ts';
import { log } from '../platform/log.ts';
import { composeBriefing, type LessonFinder } from './compose.ts';
import type { History } from './history.ts';
import type { KickOff } from './reader.ts';

export interface Briefer {
  history: History;
  findLessons: LessonFinder;
  isOffline: boolean;
}

/** Briefs a kick-off, unless this conversation already has that briefing, and records it. */
export async function briefOnce(
  event: HookEvent & { kind: 'prompt' },
  kickOff: KickOff,
  { history, findLessons, isOffline }: Briefer,
): Promise<HookAnswer | null> {
  const { id, session, cwd, isProbe } = event;
  const { home, intent, settings } = kickOff;
  // A full disk or a damaged record must not cost the PM the briefing.
  const tolerating = async <T>(work: () => T | Promise<T>) => {
    try {
      return await work();
    } catch (error) {
      log(home, 'could not record a briefing', error);
      return undefined;
    }
  };

  const topic = JSON.stringify([intent.category, intent.domain, nameKey(intent.customer ?? '')]);
  const isRemembered = !isProbe && session !== '';
  if (isRemembered && (await tolerating(() => history.hasBriefed(session, topic, id)))) return null;
  const briefing = await composeBriefing(kickOff, cwd, findLessons);
  const answer = { text: briefing.text, summary: briefing.summary };
  if (isProbe) return answer;

  const { customer } = briefing;
  if (customer?.isNew) await tolerating(() => new Suggestions(home).note(customer.name));
  // Claimed last, so that a hook that runs out of time leaves the conversation to be briefed by the next.
  const isFirst = await tolerating(() =>
    history.transaction(() => {
      if (isRemembered && !history.claim(session, topic, id)) return false;
      history.add({ ...briefing, id, at: Date.now(), wasOffline: isOffline });
      history.dropOlderThan(settings.historyDays);
      return true;
    }),
  );
  return isFirst === false ? null : answer;
}
