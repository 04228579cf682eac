import { foldersOf, labelledLessons, passagesOf, type Labels } from '../lessons/catalog.ts';
import type { LessonIndex } from '../lessons/lesson-index.ts';
import { Marks } from '../lessons/marks.ts';
import { firstOfEach, search, type Meaning } from '../lessons/search.ts';
import type { Briefing } from './briefing.ts';
import { customerSpellings, domainSpellings, lineSpellings, mayShow, spells } from './labels.ts';
import type { KickOff } from './reader.ts';
import { judge } from './relevance.ts';

const NEXT_BEST = 4;
const CANDIDATES = 20;
const LABELLED_LESSONS = 8;
const PASSAGES_PER_LESSON = 3;
/** The model's time grows with every character. */
const MAX_SENTENCE_LENGTH = 40;

/** A kick-off is not a question, and may be slang or English: the query leads with its plain subject. */
export function queryFor({ line, intent, prompt, rules }: KickOff): string {
  const domain = rules.domains.find(({ name, catchAll }) => name === intent.domain && !catchAll);
  return `${domain?.name ?? ''}${line.shortName} ${prompt.slice(0, MAX_SENTENCE_LENGTH)}`;
}

function labelsOf({ rules, directory, intent, line }: KickOff): Labels {
  const domain = rules.domains.find(({ name }) => name === intent.domain);
  return {
    category: lineSpellings(line),
    domain: domain ? domainSpellings(domain) : [],
    customer: customerSpellings(intent.customer, directory),
  };
}

/** The lessons to inject, and those that came next. Nothing of another customer's is among either. */
export async function chooseLessons(
  index: LessonIndex,
  kickOff: KickOff,
  meaning?: Promise<Meaning | undefined>,
): Promise<Pick<Briefing, 'method' | 'lessons' | 'nextBest'>> {
  const { home, settings, intent, line } = kickOff;
  const labels = labelsOf(kickOff);
  const folders = foldersOf(settings);
  const marks = new Marks(home).byPath();
  const pinned = [...marks.values()]
    .filter(({ pins }) => pins.some(({ kind, value }) => spells(labels[kind], value)))
    .map(({ path }) => path);

  const { hits, method } = await search(index, {
    text: queryFor(kickOff),
    meaning,
    wanted: settings.lessonCount,
    candidates: CANDIDATES,
    accept: (lesson) =>
      folders.includes(lesson.folder) && mayShow(lesson, labels.customer) && !marks.get(lesson.path)?.hidden,
    also: () =>
      [...pinned, ...labelledLessons(index, labels, LABELLED_LESSONS)].flatMap((path) =>
        passagesOf(index, path, PASSAGES_PER_LESSON).map(({ id }) => id),
      ),
  });

  const topic = { category: line.category, domain: intent.domain, labels };
  const ranked = hits
    .map((hit) => judge(hit, topic, pinned.includes(hit.lesson.path)))
    .sort((a, b) => b.score - a.score);
  const relevant = ranked.filter(({ isRelevant }) => isRelevant);
  // Each file has its turn before any has a second section; a file may hold one lesson or many.
  const bestOfFiles = firstOfEach(relevant, ({ lesson }) => lesson.path);
  const lessons = [...new Set([...bestOfFiles, ...relevant])].slice(0, settings.lessonCount);
  const others = firstOfEach([...lessons, ...ranked], ({ lesson }) => lesson.path);
  return {
    method,
    lessons: lessons.sort((a, b) => b.score - a.score),
    nextBest: others.filter((hit) => !lessons.includes(hit)).slice(0, NEXT_BEST),
  };
}
