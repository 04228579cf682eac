// What a lead wants to know of the library: what is used, what wants tidying, and what is missing.
import type { CustomerDirectory } from '../customers/directory.ts';
import { nameKey } from '../customers/name-finder.ts';
import { originalOf } from '../lessons/extract/versions.ts';
import type { LessonIndex } from '../lessons/index/database.ts';
import { lessonsByKey } from '../lessons/index/read.ts';
import * as survey from '../lessons/index/survey.ts';
import type { Tally } from './counts.ts';

const MAX_LISTED = 100;

/** A lesson, and its counts over all PMs. `useful` and `notUseful` count PMs. */
export interface Used {
  key: string;
  path: string;
  advice: string;
  isSample: boolean;
  given: number;
  useful: number;
  notUseful: number;
}

/** The first of a list that may be long. */
export interface Some<Item> {
  total: number;
  items: Item[];
}

const some = <Item>(all: Item[]): Some<Item> => ({ total: all.length, items: all.slice(0, MAX_LISTED) });

export function usageOf(index: LessonIndex, tallies: Tally[]) {
  const sum = (countIn: (tally: Tally) => number | boolean | undefined) =>
    tallies.reduce((total, tally) => total + Number(countIn(tally) ?? 0), 0);
  const counted = survey.keysInUse(index).map((key) => ({
    key,
    given: sum(({ given }) => given[key]),
    useful: sum(({ ratings }) => ratings[key] === 'useful'),
    notUseful: sum(({ ratings }) => ratings[key] === 'notUseful'),
  }));
  const by = (count: 'given' | 'useful' | 'notUseful') =>
    counted.filter((each) => each[count] > 0).sort((a, b) => b[count] - a[count]);
  const worded = (all: typeof counted): Some<Used> => ({
    total: all.length,
    items: some(all).items.flatMap((counts) => {
      const [lesson] = lessonsByKey(index, counts.key);
      return lesson
        ? { ...counts, path: lesson.source.path, advice: lesson.advice, isSample: lesson.source.isSample }
        : [];
    }),
  });
  return {
    given: worded(by('given')),
    useful: worded(by('useful')),
    notUseful: worded(by('notUseful')),
    neverGiven: worded(counted.filter(({ given }) => given === 0)),
  };
}

export function untidinessOf(index: LessonIndex) {
  const paths = new Set(survey.readPaths(index));
  const onlyInCopy = survey.countsWith(index, 'copy');
  const copies = [...paths].flatMap((path) => {
    const other = originalOf(path, paths);
    return other ? { path, other, count: onlyInCopy.get(path) ?? 0 } : [];
  });
  const isCopy = new Set(copies.map(({ path }) => path));
  return {
    /** `count` lessons are in the copy alone, and wait for a decision. */
    copies: some(copies),
    duplicates: some(survey.repeats(index).filter(({ path }) => !isCopy.has(path))),
    superseded: some(
      Array.from(survey.countsWith(index, 'superseded'), ([path, count]) => ({ path, count })),
    ),
  };
}

export function gapsOf(index: LessonIndex, { customers }: CustomerDirectory) {
  const owners = new Set(survey.ownersInUse(index));
  return {
    topics: survey.countsByTopic(index),
    customers: some(customers.map(({ customer }) => customer).filter((name) => !owners.has(nameKey(name)))),
  };
}
