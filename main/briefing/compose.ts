import { Suggestions } from '../bases/suggestions.ts';
import { similarCustomers } from '../customers/similar.ts';
import { NO_INTENT } from '../intent/intent.ts';
import { foldersOf } from '../lessons/folders.ts';
import { isCorruption } from '../lessons/index/database.ts';
import { hasFilesIn } from '../lessons/index/read.ts';
import { log } from '../platform/log.ts';
import { explain, Problem } from '../platform/problem.ts';
import { masked } from '../scope/mask.ts';
import type { Scope } from '../scope/scope.ts';
import { isOnDeadShare } from '../settings/team-settings.ts';
import type { Briefing, ChosenLessons, CustomerStatus } from './briefing.ts';
import { chooseLessons, queryFor } from './choose-lessons.ts';
import { sentenceFor } from './next-steps.ts';
import { BEHIND, DAMAGED, noticesOf, prefixed, unreachableNotice } from './notices.ts';
import type { Context, Reading } from './reader.ts';
import { pickCurrent, type Retriever } from './retriever.ts';
import { offersFor, writeBriefing, writeSummary } from './text.ts';

export interface BriefingRequest {
  scope: Scope;
  cwd: string;
  /** The prompt that started the project or added to it, if this one did. */
  reading?: Reading;
  /** What the PM said of the same work before. */
  earlierSentence?: string;
  /** The customer whose material the conversation already holds. */
  switchedFrom?: string;
}

type Found = ChosenLessons & Pick<Briefing, 'notices' | 'whyNone'>;

const NO_LESSONS: Found = {
  method: 'keywords',
  lessons: [],
  requirements: [],
  checklist: [],
  nextBest: [],
  notices: [],
};

/** The second half of the pipeline, scope → lessons → briefing. Without lessons there is still a briefing. */
export async function composeBriefing(
  request: BriefingRequest,
  context: Context,
  retriever: Retriever,
): Promise<Briefing> {
  const { scope, cwd, reading, earlierSentence, switchedFrom } = request;
  const line = context.rules.lines.find(({ category }) => category === scope.category);
  if (!line)
    throw new Problem({
      zh: `规则里没有业务线“${scope.category}”。`,
      en: `The rules have no line "${scope.category}".`,
    });
  const subject =
    reading?.stated.customer && !reading.stated.domain
      ? earlierSentence
      : (reading?.prompt ?? earlierSentence);
  const finding = findLessons(queryFor(subject ?? '', scope, context), scope, context, retriever).catch(
    unavailable,
  );

  // The model is at work by now, and all that needs no lessons is done meanwhile.
  const prompt = masked(reading?.prompt ?? earlierSentence ?? sentenceFor(scope, line), context.directory);
  const isWholeKickOff =
    reading?.intent.customer === scope.customer &&
    reading.intent.domain === scope.domain &&
    reading.intent.category !== null;
  const occasion = { scope, line, switchedFrom, sentence: isWholeKickOff ? prompt : undefined };
  const customer = statusOf(scope, context);
  const [found, offers] = await Promise.all([finding, offersFor(occasion, { customer, cwd }, context)]);

  const { category, domain, question } = scope;
  const { confidence, matchedPhrases } = reading?.intent.category
    ? reading.intent
    : { ...NO_INTENT, confidence: 1 };
  const isNewCustomer = customer !== null && customer.isNew !== false;
  const doubts = scope.customer ? context.directory.doubtsAbout(scope.customer) : [];
  const draft = {
    ...found,
    prompt,
    cwd,
    intent: {
      category,
      skill: line.skill,
      domain,
      customer: scope.customer,
      isNewCustomer,
      confidence,
      matchedPhrases,
    },
    isCorrected: reading?.isCorrected ?? false,
    customer,
    question,
    notices: [
      ...noticesOf({ problems: { ...context.problems, corrections: reading?.problem } }),
      ...doubts,
      ...found.notices,
    ],
  };
  const written = { ...draft, ...writeBriefing(draft, occasion, offers, context) };
  return { ...written, summary: writeSummary(written, line, switchedFrom) };
}

function unavailable(error: unknown): Found {
  const notice = isCorruption(error)
    ? DAMAGED
    : prefixed({ zh: '教训暂不可用:', en: 'Lessons are unavailable: ' }, explain(error));
  return { ...NO_LESSONS, whyNone: 'notIndexed', notices: [notice] };
}

async function findLessons(
  query: string,
  scope: Scope,
  context: Context,
  retriever: Retriever,
): Promise<Found> {
  if (context.settings.lessonCount === 0) return { ...NO_LESSONS, whyNone: 'turnedOff' };
  const meaning = retriever.meaningOf(query);
  const unreachable = retriever.unreachable(
    foldersOf(context.settings).filter((folder) => !isOnDeadShare(context.settings, folder)),
  );
  const {
    given: _,
    isBehind,
    ...chosen
  } = await pickCurrent(retriever, context, (index, isUsable) =>
    chooseLessons(index, { scope, query, meaning, isUsable }, context),
  );
  const lost = await retriever.read(async (index) =>
    (await unreachable).map((path) => ({ path, wasIndexed: hasFilesIn(index, path) })),
  );
  const notices = lost.map(({ path, wasIndexed }) => unreachableNotice(path, wasIndexed));
  const isIncomplete = isBehind || lost.some(({ wasIndexed }) => !wasIndexed);
  const whyNone = chosen.lessons.length > 0 ? undefined : isIncomplete ? 'notIndexed' : 'noneRelevant';
  return { ...chosen, whyNone, notices: isBehind ? [...notices, BEHIND] : notices };
}

export function statusOf(
  { customer: name }: Pick<Scope, 'customer'>,
  { directory, hasRegistry }: Context,
): CustomerStatus | null {
  if (!name) return null;
  const known = directory.byName(name);
  return {
    name,
    isNew: known || hasRegistry ? !known : null,
    hasBase: Boolean(known?.baseToken ?? known?.baseFolder),
    similar: known ? [] : similarCustomers(name, directory).map(({ customer }) => customer),
  };
}

/** Puts a new customer before the PM in the window. */
export async function noteNewCustomer(home: string, { customer }: Pick<Briefing, 'customer'>): Promise<void> {
  if (!customer?.isNew) return;
  await new Suggestions(home)
    .note(customer.name)
    .catch((error: unknown) => log(home, 'could not note a customer', error));
}
