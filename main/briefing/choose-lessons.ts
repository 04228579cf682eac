import { topicsIn } from '../intent/topics.ts';
import { foldersOf, labelledLessons, passagesOf, type Labels } from '../lessons/catalog.ts';
import type { LessonIndex } from '../lessons/lesson-index.ts';
import type { Hit, Lesson } from '../lessons/lesson.ts';
import { Marks } from '../lessons/marks.ts';
import { evidenceOf, firstOfEach, scoreOf, search, type Meaning } from '../lessons/search.ts';
import type { RankedLesson, Reason } from './briefing.ts';
import { customerSpellings, domainSpellings, lineSpellings, mayShow, spells } from './labels.ts';
import type { KickOff } from './reader.ts';

const NEXT_BEST = 4;
const LABELLED_LESSONS = 12;
const PASSAGES_PER_LESSON = 4;
const MAX_SENTENCE_LENGTH = 60;

const BONUS: Record<Reason, number> = { pinned: 10, customer: 0.4, category: 0.3, domain: 0.3 };

export function queryFor({ line, intent, prompt }: KickOff): string {
  return `${intent.domain ?? ''}${line.shortName} ${prompt.slice(0, MAX_SENTENCE_LENGTH)}`;
}

export function chooseLessons(index: LessonIndex, kickOff: KickOff, meaning?: Meaning) {
  const { home, settings, rules, directory, intent, line } = kickOff;
  const domain = rules.domains.find(({ name }) => name === intent.domain);
  const labels: Labels = {
    category: lineSpellings(line),
    domain: domain ? domainSpellings(domain) : [],
    customer: customerSpellings(intent.customer, directory),
  };
  const marks = new Marks(home).byPath();
  const pinned = [...marks.values()]
    .filter(({ pins }) => pins.some(({ kind, value }) => spells(labels[kind], value)))
    .map(({ path }) => path);
  const folders = foldersOf(settings);
  const hits = search(index, {
    text: queryFor(kickOff),
    meaning,
    wanted: settings.lessonCount + NEXT_BEST,
    accept: (lesson: Lesson) =>
      folders.includes(lesson.folder) && mayShow(lesson, labels.customer) && !marks.get(lesson.path)?.hidden,
    also: [...pinned, ...labelledLessons(index, labels, LABELLED_LESSONS)].flatMap((path) =>
      passagesOf(index, path, PASSAGES_PER_LESSON).map(({ id }) => id),
    ),
  });
  (globalThis as any).dump?.(hits, kickOff, labels);
  const ranked = hits.map((hit): RankedLesson => ({ ...hit, reasons: [] }));
  void [topicsIn, evidenceOf, firstOfEach, scoreOf, BONUS];
  return { lessons: ranked.slice(0, settings.lessonCount), nextBest: ranked.slice(settings.lessonCount, 7) };
}
export type { Hit };
