import { passageCount } from './catalog.ts';
import type { LessonIndex } from './lesson-index.ts';
import { hasChinese, termsOf } from './terms.ts';

/**
 * A search reads the passages of its rarest terms until it has read this many. The common terms that are left
 * out carry little weight, and the time stays flat as the library grows.
 */
const POSTINGS_BUDGET = 5000;
const MAX_TERMS = 64;
const MAX_COMPLETIONS = 3;
const MAX_REMEMBERED_TERMS = 20_000;

/** A passage's text, and its lesson's labels and headings, by which it is also found. */
export interface Findable {
  id: number;
  labels: string;
  text: string;
}

const spelledOut = ({ labels, text }: Findable) => termsOf(`${labels}\n${text}`).join(' ');

export function addKeywords(index: LessonIndex, passage: Findable): void {
  index.run('INSERT INTO keywords (rowid, terms) VALUES (?, ?)', passage.id, spelledOut(passage));
}

/** FTS5 is given the terms again. Deleting by id alone leaves them in its totals, and scores would drift. */
export function removeKeywords(index: LessonIndex, passage: Findable): void {
  const sql = "INSERT INTO keywords (keywords, rowid, terms) VALUES ('delete', ?, ?)";
  index.run(sql, passage.id, spelledOut(passage));
}

/** BM25 scores by passage id, best first, as a share of what a passage holding each term once would get. */
export function matchKeywords(index: LessonIndex, query: string, limit: number): Map<number, number> {
  const total = passageCount(index);
  const countOf = termCounter(index);
  // The same weight as FTS5's bm25() gives a term.
  const rarity = (term: string) =>
    Math.max(1e-6, Math.log((total - countOf(term) + 0.5) / (countOf(term) + 0.5)));

  const terms = [...new Set(termsOf(query))];
  const unfinished = terms.at(-1) ?? '';
  if (unfinished.length > 1 && !hasChinese(unfinished) && countOf(unfinished) === 0) {
    const sql = 'SELECT term FROM vocabulary WHERE term > ? AND term < ? LIMIT ?';
    terms.push(...index.column<string>(sql, unfinished, `${unfinished}~`, MAX_COMPLETIONS));
  }

  let budget = POSTINGS_BUDGET;
  const chosen = terms
    .filter((term) => countOf(term) > 0)
    .sort((a, b) => countOf(a) - countOf(b))
    .filter((term, rank) => (budget -= countOf(term)) >= 0 || rank === 0)
    .slice(0, MAX_TERMS);
  if (chosen.length === 0) return new Map();

  const fullMarks = terms.reduce((sum, term) => sum + rarity(term), 0);
  const rows = index.all<{ id: number; score: number }>(
    'SELECT rowid AS id, -bm25(keywords) AS score FROM keywords WHERE keywords MATCH ? ORDER BY score DESC LIMIT ?',
    chosen.map((term) => `"${term}"`).join(' OR '),
    limit,
  );
  return new Map(rows.map(({ id, score }) => [id, score / fullMarks]));
}

/** How many passages hold a term. FTS5 has to count them, so the answers are remembered. */
function termCounter(index: LessonIndex): (term: string) => number {
  const counts = index.memo('terms', () => new Map<string, number>());
  if (counts.size > MAX_REMEMBERED_TERMS) counts.clear();
  return (term) => {
    const count =
      counts.get(term) ?? index.column<number>('SELECT doc FROM vocabulary WHERE term = ?', term)[0] ?? 0;
    counts.set(term, count);
    return count;
  };
}
