import type { LessonIndex, Shelf } from '../index/database.ts';
import { matchKeywords } from '../index/keywords.ts';
import { excerptsById, idsWithText, type OnShelf } from '../index/read.ts';
import type { SearchMethod } from '../lesson.ts';
import { hasChinese } from './terms.ts';

/** A full set of keywords counts this much beside a very close meaning. */
const KEYWORD_WEIGHT = 1.2;
/** A text in the other language cannot share the query's words; this is what a typical rival gains by them. */
const OTHER_LANGUAGE_CREDIT = 0.07;
/** Whoever types a word wants that word, and it says little to the model. Added to the share of keywords. */
const VERBATIM_CREDIT = 0.5;
const CANDIDATES = 40;
const MAX_CANDIDATES = 2000;
export const MAX_QUERY_LENGTH = 500;

/** How close stored texts are to one query, by text id: about 0 for an unrelated one, and 1 for a very close one. */
export interface Closeness {
  nearest: Map<number, number>;
  asked: Map<number, number>;
}

/**
 * A query that the model is reading. It is compared with the `count` nearest texts and with those asked for, whose
 * vectors are fetched meanwhile. Comes to nothing if the model fails or is late.
 */
export type Meaning = (count: number, textIds: number[]) => Promise<Closeness | undefined>;

export interface Query<Found> {
  text: string;
  /** The keywords are matched while the model works. */
  meaning?: Meaning;
  accept: (found: Found) => boolean;
  /** Keywords and meaning put forward more candidates until this many are accepted. More may be returned. */
  wanted: number;
  /** Ids to score even if neither puts them forward. */
  also?: number[];
}

export interface Hit<Found> {
  found: Found;
  /** How close the model finds it; null when keywords alone were used. */
  meaning: number | null;
  /** Its share of the query's keywords, weighted by rarity; above 1 when they recur. */
  keywords: number;
  /** Both together, from 0 up. */
  evidence: number;
}

/** Turns evidence, which has no upper bound, into a score from 0 to 1. */
export const scoreOf = (evidence: number) => Math.max(0, 1 - Math.exp(-evidence));

/** The lessons or passages that match, best first. */
export async function search<On extends Shelf>(
  index: LessonIndex,
  shelf: On,
  query: Query<OnShelf[On]>,
): Promise<{ hits: Hit<OnShelf[On]>[]; method: SearchMethod }> {
  for (let breadth = Math.max(CANDIDATES, 2 * query.wanted); ; breadth *= 8) {
    const { sawAll, ...found } = await gather(index, shelf, query, Math.min(breadth, MAX_CANDIDATES));
    if (found.hits.length >= query.wanted || sawAll || breadth >= MAX_CANDIDATES) return found;
  }
}

async function gather<On extends Shelf>(
  index: LessonIndex,
  shelf: On,
  query: Query<OnShelf[On]>,
  breadth: number,
) {
  const text = query.text.slice(0, MAX_QUERY_LENGTH);
  // Scores further down the keyword list still count for what meaning puts forward.
  const byKeywords = matchKeywords(index, shelf, text, 4 * breadth);
  const first = excerptsById(index, shelf, [
    ...[...byKeywords.keys()].slice(0, breadth),
    ...(query.also ?? []),
  ]);
  const candidates = first.filter(query.accept);

  const [ids, texts] = [new Set(first.map(({ id }) => id)), new Set(candidates.map(({ textId }) => textId))];
  const around = await query.meaning?.(breadth, [...texts]);
  const byMeaning = around?.nearest ?? new Map<number, number>();
  const unseen = [...byMeaning.keys()].filter((textId) => !texts.has(textId));
  if (unseen.length > 0) {
    candidates.push(
      ...excerptsById(index, shelf, idsWithText(index, shelf, unseen)).filter(
        (found) => !ids.has(found.id) && query.accept(found),
      ),
    );
  }

  const phrase = text.trim().toLowerCase();
  const isChinese = hasChinese(text);
  const hits = candidates.map((found) => {
    const words = 'fullText' in found ? found.fullText : found.text;
    const share = byKeywords.get(found.id) ?? 0;
    const isVerbatim = share > 0 && `${found.heading}\n${words}`.toLowerCase().includes(phrase);
    const keywords = share + (isVerbatim ? VERBATIM_CREDIT : 0);
    const closeness = byMeaning.get(found.textId) ?? around?.asked.get(found.textId);
    const credit = hasChinese(words) === isChinese ? 0 : OTHER_LANGUAGE_CREDIT;
    const meaning = closeness === undefined ? null : closeness + credit;
    return { found, meaning, keywords, evidence: (meaning ?? 0) + KEYWORD_WEIGHT * keywords };
  });
  return {
    hits: hits.sort((a, b) => b.evidence - a.evidence),
    method: (around ? 'hybrid' : 'keywords') as SearchMethod,
    sawAll: byKeywords.size <= breadth && byMeaning.size < breadth,
  };
}

export function firstOfEach<T>(items: T[], keyOf: (item: T) => string): T[] {
  const firsts = new Map<string, T>();
  for (const item of items) if (!firsts.has(keyOf(item))) firsts.set(keyOf(item), item);
  return [...firsts.values()];
}
