import { matchKeywords } from './keywords.ts';
import type { LessonIndex } from './lesson-index.ts';
import type { Hit, Lesson, Method, Passage } from './lesson.ts';
import { hasChinese } from './terms.ts';

/** A full set of keywords counts this much beside a very close meaning. */
const KEYWORD_WEIGHT = 1.2;
/** A passage in the other language cannot share the query's words; this is what a typical rival gains by them. */
const OTHER_LANGUAGE_CREDIT = 0.07;
/** Whoever types a word wants that word, and it says little to the model. Added to the share of keywords. */
const VERBATIM_CREDIT = 0.5;
export const SEARCH_CANDIDATES = 40;
const MAX_CANDIDATES = 3000;
export const MAX_QUERY_LENGTH = 500;

/** How close the stored texts are to one query, by text id. */
export interface Meaning {
  nearest(count: number): Map<number, number>;
  of(textId: number): number | undefined;
}

export interface Query {
  text: string;
  /** Comes to nothing while there is no model. The keywords are matched while the model works. */
  meaning?: Promise<Meaning | undefined>;
  accept: (lesson: Lesson) => boolean;
  /** How many hits the caller needs. More may be returned. */
  wanted: number;
  /** Keywords and meaning each put forward this many passages, and more while too few are accepted. */
  candidates: number;
  /** Passages to score even if neither puts them forward. */
  also?: () => number[];
}

type Row = Passage & { id: number; textId: number; lesson: string; mentions: string };

/** Turns evidence, which has no upper bound, into a score from 0 to 1. */
export const scoreOf = (evidence: number) => Math.max(0, 1 - Math.exp(-evidence));

export function evidenceOf({ meaning, keywords }: Pick<Hit, 'meaning' | 'keywords'>): number {
  return (meaning ?? 0) + KEYWORD_WEIGHT * keywords;
}

/** The best passage of each matching section, best first. */
export async function search(index: LessonIndex, query: Query): Promise<{ hits: Hit[]; method: Method }> {
  for (let breadth = Math.max(query.candidates, 2 * query.wanted); ; breadth *= 8) {
    const { sawAll, ...found } = await gather(index, query, Math.min(breadth, MAX_CANDIDATES));
    if (found.hits.length >= query.wanted || sawAll || breadth >= MAX_CANDIDATES) return found;
  }
}

async function gather(index: LessonIndex, query: Query, breadth: number) {
  const text = query.text.slice(0, MAX_QUERY_LENGTH);
  // Scores further down the keyword list still count for passages that meaning puts forward.
  const byKeywords = matchKeywords(index, text, 4 * breadth);
  const ids = [...[...byKeywords.keys()].slice(0, breadth), ...(query.also?.() ?? [])];
  const around = await query.meaning;
  const byMeaning = around?.nearest(breadth) ?? new Map<number, number>();
  const rows = index.all<Row>(
    `SELECT passages.id, textId, heading, sectionLine, line, text, mentions, lesson
     FROM passages JOIN lessons ON lessons.id = lessonId
     WHERE passages.id IN (SELECT value FROM json_each(?)) OR textId IN (SELECT value FROM json_each(?))
     ORDER BY path, line, passages.id`,
    JSON.stringify(ids),
    JSON.stringify([...byMeaning.keys()]),
  );

  const phrase = text.trim().toLowerCase();
  const isChinese = hasChinese(text);
  const scored = rows.flatMap(({ id, textId, lesson: json, ...passage }) => {
    const lesson = JSON.parse(json) as Lesson;
    if (!query.accept(lesson)) return [];
    const share = byKeywords.get(id) ?? 0;
    const isVerbatim = share > 0 && `${passage.heading}\n${passage.text}`.toLowerCase().includes(phrase);
    const keywords = share + (isVerbatim ? VERBATIM_CREDIT : 0);
    const closeness = byMeaning.get(textId) ?? around?.of(textId);
    const credit = hasChinese(passage.text) === isChinese ? 0 : OTHER_LANGUAGE_CREDIT;
    const meaning = closeness === undefined ? null : closeness + credit;
    const mentions = JSON.parse(passage.mentions) as Hit['mentions'];
    return {
      ...passage,
      lesson,
      mentions,
      meaning,
      keywords,
      score: scoreOf(evidenceOf({ meaning, keywords })),
    };
  });
  scored.sort((a, b) => evidenceOf(b) - evidenceOf(a));
  return {
    hits: firstOfEach(scored, (hit) => `${hit.sectionLine}:${hit.lesson.path}`),
    method: (around ? 'hybrid' : 'keywords') as Method,
    sawAll: byKeywords.size <= breadth && byMeaning.size < breadth,
  };
}

export function firstOfEach<T>(items: T[], keyOf: (item: T) => string): T[] {
  const seen = new Set<string>();
  return items.filter((item) => !seen.has(keyOf(item)) && seen.add(keyOf(item)));
}
