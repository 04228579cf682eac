// What a conversation that has a project is told: its briefing when that is due, else a reminder, or nothing.
import { bookmark } from '../claude/transcript.ts';
import { isSameCustomer, isSameProject } from '../scope/scope.ts';
import type { Pipeline, Response, Turn } from './answer.ts';
import { isClosing, oddsOfWork } from './work-prompt.ts';

/** Below this, a prompt is not even searched for. */
const MIN_ODDS_OF_WORK = 0.3;
const MAX_REMINDED = 500;

/** `lastBriefing` is the id of the one that the conversation had, even if it has lost it since. */
export async function respond(
  turn: Turn,
  pipeline: Pipeline,
  lastBriefing?: string,
): Promise<Response | undefined> {
  const { conversation, reading, scope, context } = turn;
  const { briefed } = conversation;
  const isKickOff = Boolean(reading?.intent.category);
  const isAskedAgain =
    isKickOff &&
    scope.question &&
    JSON.stringify(scope.question) !== JSON.stringify(conversation.scope?.question) &&
    !scope.customer;
  if (
    !briefed ||
    !isSameProject(briefed.project, scope) ||
    (briefed.isRestored && isKickOff) ||
    isAskedAgain
  ) {
    return brief(turn, pipeline, lastBriefing);
  }
  if (!reading || isKickOff || !context.settings.reminders) return undefined;
  if (isClosing(reading.prompt) && !conversation.hasOfferedToRecord) return offerToRecord(turn);
  return context.settings.lessonCount > 0 ? remindOfLessons(turn, reading.prompt, pipeline) : undefined;
}

async function brief(turn: Turn, pipeline: Pipeline, lastBriefing = ''): Promise<Response> {
  const { event, context, conversation, reading, scope } = turn;
  const { history, isOffline } = pipeline;
  const { composeBriefing, noteNewCustomer } = await import('./compose.ts');
  // A work prompt that happens to bring the project back says nothing about it, and is not stored.
  const isAboutProject =
    reading && (reading.intent.category ?? reading.stated.customer ?? reading.stated.domain);
  const last = !reading?.intent.category && lastBriefing ? history.briefing(lastBriefing) : undefined;
  const isSameWork = last?.intent.category === scope.category && last.intent.domain === scope.domain;
  const isSwitch =
    conversation.customer !== undefined && !isSameCustomer(conversation.customer, scope.customer);
  const briefing = await composeBriefing(
    {
      scope,
      cwd: event.cwd,
      reading: isAboutProject ? reading : undefined,
      earlierSentence: isSameWork && (!last.intent.customer || !isSwitch) ? last.prompt : undefined,
      switchedFrom: isSwitch && scope.customer ? conversation.customer : undefined,
    },
    context,
    await pipeline.retriever(),
  );

  const { id, session } = event;
  const { category, domain, customer } = scope;
  return {
    answer: { text: briefing.text, summary: briefing.summary },
    changes: {
      briefed: {
        id,
        project: { category, domain, customer },
        bookmark: await bookmark(event.transcript),
        isRestored: event.kind === 'compacted',
      },
      customer: customer ?? conversation.customer,
      hasOfferedToRecord: conversation.hasOfferedToRecord && !isSwitch,
    },
    async record() {
      try {
        history.transaction(() => {
          history.add('briefings', { ...briefing, id, session, at: Date.now(), wasOffline: isOffline });
          history.dropOlderThan(context.settings.historyDays);
        });
      } finally {
        await noteNewCustomer(context.home, briefing);
      }
    },
  };
}

async function remindOfLessons(
  turn: Turn,
  prompt: string,
  pipeline: Pipeline,
): Promise<Response | undefined> {
  const { event, context, conversation, scope } = turn;
  const odds = oddsOfWork(prompt);
  if (odds < MIN_ODDS_OF_WORK) return undefined;
  const { remind } = await import('./reminders.ts');
  const { reminded } = conversation;
  const reminder = await remind({ prompt, odds, reminded }, scope, context, await pipeline.retriever());
  if (!reminder) return undefined;
  const { category, domain, customer } = scope;
  const past = { id: event.id, session: event.session, at: Date.now(), wasOffline: pipeline.isOffline };
  return {
    answer: { text: reminder.text, summary: reminder.summary },
    changes: { reminded: [...reminder.lessons.map(({ key }) => key), ...reminded].slice(0, MAX_REMINDED) },
    record: async () =>
      pipeline.history.add('reminders', { ...reminder, ...past, project: { category, domain, customer } }),
  };
}

async function offerToRecord({ scope, context }: Turn): Promise<Response> {
  const [{ recordCommand }, { writeOfferToRecord }] = await Promise.all([
    import('./next-steps.ts'),
    import('./reminder-text.ts'),
  ]);
  return {
    answer: writeOfferToRecord(await recordCommand(scope, context.home), scope.customer),
    changes: { hasOfferedToRecord: true },
  };
}
