import type { LessonIndex } from '../lessons/index/database.ts';
import { idsMarked, idsOnTopic, idsOwnedBy } from '../lessons/index/read.ts';
import type { Lesson, SearchMethod } from '../lessons/lesson.ts';
import { markOf, Marks } from '../lessons/marks.ts';
import { firstOfEach, search, type Meaning } from '../lessons/search/search.ts';
import { termsOf } from '../lessons/search/terms.ts';
import { Gate } from '../scope/release.ts';
import { isSameCustomer, type Scope } from '../scope/scope.ts';
import type { ChosenLessons } from './briefing.ts';
import { withoutOverturned } from './overturned.ts';
import { given, isOffTopic, rank, type Ranked, type Weights } from './ranking.ts';
import type { Context } from './reader.ts';
import { mayBeGiven, type Picked } from './retriever.ts';

const OF_TEAM = {
  certainty: 0.6,
  line: 0.25,
  otherLine: -0.55,
  domain: 0.8,
  otherDomain: -0.45,
  borrowed: -0.1,
  manual: -0.55,
};
const OF_CUSTOMER = { own: 1, certainty: 0.6, demand: 0.2, line: 0.25, otherLine: -0.35 };
const WEIGHTS: Record<SearchMethod, { team: Weights; own: Weights }> = {
  hybrid: {
    team: { ...OF_TEAM, meaning: 0.9, someKeywords: 0.6 },
    own: { ...OF_CUSTOMER, meaning: 0.45, someKeywords: 0.3 },
  },
  keywords: { team: { ...OF_TEAM, someKeywords: 1.15 }, own: { ...OF_CUSTOMER, someKeywords: 0.45 } },
};
/** Below this a lesson is filler. Without the model, the text gives less evidence. */
const ENOUGH = { hybrid: 0.85, keywords: 0.55 };
/** What is less surely a lesson may still answer a search or a work prompt that is close to it. */
const MIN_CERTAINTY = 0.45;
const MORE_IN_A_MANUAL = 0.35;
/** Beside the top lessons. The checklist has what the requirements leave. */
const MAX_LINES = { requirements: 8, checklist: 9, both: 13 };
/** The words of project work, without which advice on no line or domain is about something else altogether. */
const OF_WORK =
  /甲方|客户(?!端)|专家|作者|写手|验收|交付|质检|抽检|返工|退回|稿|样[例题章]|排期|\b(?:customer|expert|deliver|rework)/;
/** Two lessons with this share of their wording in common say the same. */
const SAME_WORDING = 0.7;
const NEXT_BEST = 4;
const CANDIDATES = { own: 60, onTopic: 20, pinned: 50 };
/** The model's time grows with every character. */
const MAX_SENTENCE_LENGTH = 40;

/** A kick-off is not a question, and may be slang or English: the query leads with its plain subject. */
export function queryFor(sentence: string, scope: Scope, { rules, directory }: Context): string {
  const domain = rules.domains.find(({ name, catchAll }) => name === scope.domain && !catchAll);
  const line = rules.lines.find(({ category }) => category === scope.category);
  // A customer's name says nothing of the subject.
  const words = directory.replaceMentions(sentence.replace(scope.customer ?? '', ''), '');
  return `${domain?.name ?? ''}${line?.shortName ?? ''} ${words.slice(0, MAX_SENTENCE_LENGTH)}`;
}

export interface Request {
  scope: Scope;
  query: string;
  meaning: Meaning | undefined;
  isUsable: (lesson: Lesson) => boolean;
}

/** The top lessons for a project, its customer's requirements, and a checklist. */
export async function chooseLessons(
  index: LessonIndex,
  { scope, query, meaning, isUsable }: Request,
  context: Context,
): Promise<ChosenLessons & Picked> {
  const gate = new Gate(scope, index, context);
  const marks = new Marks(context.home).all();
  const pins = marks.filter((mark) =>
    mark.pins.some(({ kind, value }) => isSameCustomer(scope[kind], value)),
  );
  const [pinnedKeys, pinnedFiles] = [
    pins.flatMap(({ key }) => key ?? []),
    pins.flatMap(({ key, path }) => (key ? [] : path)),
  ];
  const topics = [scope.category ?? '', ''].flatMap((category) =>
    [scope.domain ?? '', ''].map((domain) => [category, domain] as const),
  );

  const { hits, method } = await search(index, 'lessons', {
    text: query,
    meaning,
    wanted: context.settings.lessonCount,
    accept: mayBeGiven(gate, isUsable, marks),
    also: [
      ...idsMarked(index, pinnedKeys, pinnedFiles, CANDIDATES.pinned),
      ...(gate.customer ? idsOwnedBy(index, gate.customer, CANDIDATES.own) : []),
      ...topics.flatMap(([category, domain]) => idsOnTopic(index, category, domain, CANDIDATES.onTopic)),
    ],
  });
  const weights = WEIGHTS[method];
  const ranked = withoutOverturned(hits)
    .map((hit) => {
      const owns = gate.owns(hit.found);
      return rank(hit, scope, owns, owns ? weights.own : weights.team);
    })
    .sort((a, b) => b.worth - a.worth);
  const distinct = firstOfEach(ranked, ({ lesson }) => lesson.key);

  // A pin on a whole file stands for its best lesson.
  const pinned = pins.flatMap((pin) => distinct.find(({ lesson }) => markOf(marks, lesson) === pin) ?? []);
  for (const each of pinned) each.reasons.unshift('pinned');
  const relevant = distinct.filter((each) => !pinned.includes(each) && isRelevant(each, scope, method));

  const { lessonCount } = context.settings;
  const ours = withoutRepeats(relevant.filter(isOwn), lessonCount + MAX_LINES.requirements);
  const teams = withoutRepeats(
    relevant.filter((each) => !isOwn(each)),
    lessonCount + MAX_LINES.checklist,
  );
  // A customer's one-line requirements have a place of their own, and take a top one only if it would stay empty.
  const stories = relevant.filter((each) => teams.includes(each) || (isOwn(each) && each.lesson.isWhole));
  const top = [...new Set([...pinned, ...stories, ...ours])].slice(0, lessonCount);
  const rest = [...pinned, ...ours, ...teams].filter((each) => !top.includes(each));
  const requirements = rest.filter(isOwn).slice(0, MAX_LINES.requirements);
  const checklist = rest
    .filter((each) => !isOwn(each))
    .slice(0, Math.min(MAX_LINES.checklist, MAX_LINES.both - requirements.length));
  const chosen = [...top, ...requirements, ...checklist];
  const nextBest = distinct.filter((each) => !chosen.includes(each)).slice(0, NEXT_BEST);
  const release = (some: Ranked[]) => some.map((each) => given(each, gate));
  return {
    method,
    given: [...chosen, ...nextBest].map(({ lesson }) => lesson),
    lessons: release(top),
    requirements: release(requirements),
    checklist: release(checklist),
    nextBest: release(nextBest),
  };
}

const isOwn = ({ reasons }: Ranked) => reasons.includes('customer');

function isRelevant(each: Ranked, scope: Scope, method: SearchMethod): boolean {
  const { lesson, worth, reasons } = each;
  const isOnTopic =
    (reasons.length > 0 || lesson.isWhole || OF_WORK.test(lesson.text)) && !isOffTopic(lesson, scope);
  return (
    lesson.certainty >= MIN_CERTAINTY + MORE_IN_A_MANUAL * lesson.manual &&
    (isOwn(each) || (isOnTopic && worth >= ENOUGH[method]))
  );
}

/** The first `count` that do not say again, in nearly the same words, what a better one says. */
function withoutRepeats(ranked: Ranked[], count: number): Ranked[] {
  const kept = new Map<Ranked, Set<string>>();
  for (const each of ranked) {
    if (kept.size === count) break;
    const terms = new Set(termsOf(each.lesson.advice).filter(({ length }) => length > 1));
    const isSaidBy = (other: Set<string>) =>
      [...terms].filter((term) => other.has(term)).length > SAME_WORDING * terms.size;
    if (each.lesson.isWhole || ![...kept.values()].some(isSaidBy)) kept.set(each, terms);
  }
  return [...kept.keys()];
}
