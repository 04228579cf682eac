import { hasChinese, termsOf } from '../search/terms.ts';
import { PADDING_ROWS, type LessonIndex, type Shelf } from './database.ts';
import { countOf, IN_LIST } from './read.ts';

/**
 * A search reads the rows of its rarest terms until it has read this many. The common terms that are left
 * out carry little weight, and the time stays flat as the library grows.
 */
const POSTINGS_BUDGET = { passages: 5000, lessons: 1200 };
const MAX_TERMS = 64;
const MAX_COMPLETIONS = 3;
/** The tables that tell, in `doc`, how many excerpts hold each `term`. */
const VOCABULARY = { passages: 'passages_vocabulary', lessons: 'lesson_terms' };

/** An excerpt's text, and its document's labels, by which it is also found. */
export interface Findable {
  id: number;
  labels: string;
  text: string;
}

/** Makes a document's excerpts findable, or with a `change` of -1, no longer so. */
export function changeKeywords(index: LessonIndex, shelf: Shelf, excerpts: Findable[], change: 1 | -1): void {
  const table = `${shelf}_keywords`;
  // To delete, FTS5 is given the terms again. By id alone it would leave them in its totals, and scores would drift.
  const sql = `INSERT INTO ${table} (${table}, rowid, terms) VALUES (?, ?, ?)`;
  const counts = new Map<string, number>();
  for (const { id, labels, text } of excerpts) {
    const terms = termsOf(`${labels}\n${text}`);
    index.run(sql, change > 0 ? null : 'delete', id, terms.join(' '));
    if (shelf === 'lessons')
      for (const term of new Set(terms)) counts.set(term, (counts.get(term) ?? 0) + change);
  }
  if (counts.size === 0) return;
  index.run(
    `INSERT INTO lesson_terms SELECT key, value FROM json_each(?) WHERE true
     ON CONFLICT DO UPDATE SET doc = doc + excluded.doc`,
    JSON.stringify(Object.fromEntries(counts)),
  );
  if (change < 0)
    index.run(
      `DELETE FROM lesson_terms WHERE term ${IN_LIST} AND doc = 0`,
      JSON.stringify([...counts.keys()]),
    );
}

/** BM25 scores by id, best first, as a share of what an excerpt holding each of the query's terms once would get. */
export function matchKeywords(
  index: LessonIndex,
  shelf: Shelf,
  query: string,
  limit: number,
): Map<number, number> {
  const terms = [...new Set(termsOf(query))];
  const counts = termCounts(index, shelf, `term ${IN_LIST}`, JSON.stringify(terms));
  const unfinished = terms.at(-1) ?? '';
  if (unfinished.length > 1 && !hasChinese(unfinished) && !counts.has(unfinished)) {
    const starts = `term > ? AND term < ? LIMIT ${MAX_COMPLETIONS}`;
    for (const [term, count] of termCounts(index, shelf, starts, unfinished, `${unfinished}~`)) {
      terms.push(term);
      counts.set(term, count);
    }
  }
  const total = countOf(index, shelf) + PADDING_ROWS;
  const rowsWith = (term: string) => counts.get(term) ?? 0;
  // The same weight as FTS5's bm25() gives a term.
  const rarity = (term: string) =>
    Math.max(1e-6, Math.log((total - rowsWith(term) + 0.5) / (rowsWith(term) + 0.5)));

  const chosen: string[] = [];
  let postings = 0;
  for (const term of terms.filter(rowsWith).sort((a, b) => rowsWith(a) - rowsWith(b))) {
    postings += rowsWith(term);
    if (chosen.length === MAX_TERMS || (chosen.length > 0 && postings > POSTINGS_BUDGET[shelf])) break;
    chosen.push(term);
  }
  if (chosen.length === 0) return new Map();

  const best = terms.reduce((sum, term) => sum + rarity(term), 0);
  const table = `${shelf}_keywords`;
  const rows = index.all<{ id: number; score: number }>(
    `SELECT rowid AS id, -bm25(${table}) AS score FROM ${table} WHERE ${table} MATCH ? ORDER BY score DESC LIMIT ?`,
    chosen.map((term) => `"${term}"`).join(' OR '),
    limit,
  );
  return new Map(rows.map(({ id, score }) => [id, score / best]));
}

function termCounts(index: LessonIndex, shelf: Shelf, condition: string, ...values: string[]) {
  const sql = `SELECT term, doc FROM ${VOCABULARY[shelf]} WHERE ${condition}`;
  return new Map(
    index.all<{ term: string; doc: number }>(sql, ...values).map(({ term, doc }) => [term, doc]),
  );
}
