import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { search, SEARCH_CANDIDATES } from '../../main/lessons/search.ts';
import { Parts } from '../../main/service/parts.ts';
import { sbert } from './baselines.ts';
import { readJsonLines } from './intent-prompts.ts';
import { index, keptSandbox, seededRandom } from './libraries.ts';
import { mean } from './report.ts';

const SETS = {
  'stard-law': [''],
  'xquad-mixed': ['zh2zh', 'zh2en'],
  'cmrc-wiki': [''],
};

function ndcgAt10(ranked, relevant) {
  const gain = (rank) => 1 / Math.log2(rank + 2);
  const total = (gains) => gains.slice(0, 10).reduce((sum, value) => sum + value, 0);
  return (
    total(ranked.map((id, rank) => (relevant.includes(id) ? gain(rank) : 0))) /
    total(relevant.map((_, rank) => gain(rank)))
  );
}

/** Two- and three-character words that stand in few passages. Those passages are the relevant ones. */
function shortQueries(corpus) {
  const random = seededRandom(11);
  const segmenter = new Intl.Segmenter('zh', { granularity: 'word' });
  const words = new Set(
    corpus.flatMap(({ text }) => [...segmenter.segment(text)].map(({ segment }) => segment)),
  );
  return [...words]
    .filter((word) => /^\p{sc=Han}{2,3}$/u.test(word) && random() < 0.2)
    .map((text) => ({
      text,
      relevant: corpus.filter((row) => (row.title + row.text).includes(text)).map(({ _id }) => _id),
    }))
    .filter(({ relevant }) => relevant.length <= 20)
    .slice(0, 200);
}

/** Each passage becomes a Markdown file, and goes through the product's own indexing and search. */
async function evaluateSet(folder, prefixes, baselines) {
  const corpus = readJsonLines(join(folder, 'corpus.jsonl'));
  const labels = readFileSync(join(folder, 'qrels.tsv'), 'utf8')
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split('\t'));
  const questions = readJsonLines(join(folder, 'queries.jsonl')).map(({ _id, text }) => ({
    _id,
    text,
    relevant: labels.filter(([query]) => query === _id).map(([, passage]) => passage),
  }));
  const sandbox = keptSandbox(basename(folder));
  if (!existsSync(sandbox.folder)) {
    for (const { _id, title, text } of corpus)
      sandbox.write(join(sandbox.folder, `${_id}.md`), `${title && `# ${title}\n\n`}${text}\n`);
  }
  await index(sandbox);
  Object.assign(process.env, sandbox.env);
  const parts = new Parts(sandbox.home);
  await parts.lessonsReady();
  const rank = async (text, meaning?) => {
    const query = { text, meaning, wanted: 10, candidates: SEARCH_CANDIDATES, accept: () => true };
    return (await search(parts.library.index, query)).hits.map(({ lesson }) => basename(lesson.path, '.md'));
  };
  const pathOf = 'SELECT path FROM passages JOIN lessons ON lessons.id = lessonId WHERE textId = ?';
  const byMeaning = (meaning) =>
    [...meaning.nearest(40).keys()]
      .flatMap((id) => parts.library.index.column(pathOf, id))
      .map((path) => basename(path, '.md'));
  const rankBySbert =
    baselines &&
    (await sbert(
      sandbox,
      corpus.map(({ title, text }) => `${title}\n${text}`.trim()),
    ));

  const groups = prefixes.map((prefix) => [prefix, questions.filter(({ _id }) => _id.startsWith(prefix))]);
  const rows = [];
  for (const [name, queries] of [...groups, ['2–3 characters', shortQueries(corpus)]]) {
    const rankings = { keywords: [], vectors: [], product: [] };
    for (const { text } of queries) {
      const meaning = await parts.library.meaningOf(text);
      rankings.keywords.push(await rank(text));
      rankings.vectors.push(byMeaning(meaning));
      rankings.product.push(await rank(text, meaning));
    }
    if (rankBySbert) {
      const positions = JSON.parse(rankBySbert(queries.map(({ text }) => text)).stdout);
      rankings['SBERT cosine'] = positions.map((nearest) => nearest.map((at) => corpus[at]._id));
    }
    const scoreOf = (lists) =>
      mean(lists.map((ids, at) => ndcgAt10([...new Set(ids)], queries[at].relevant))).toFixed(3);
    const scores = Object.entries(rankings).map(([method, lists]) => [method, scoreOf(lists)]);
    rows.push({
      'nDCG@10': `${basename(folder)} ${name}`.trim(),
      queries: queries.length,
      ...Object.fromEntries(scores),
    });
  }
  parts.close();
  return rows;
}

export async function retrieval({ data, baselines }) {
  if (!data) return [{ 'nDCG@10': 'Not measured: it needs --data.' }];
  const rows = [];
  for (const [name, prefixes] of Object.entries(SETS))
    rows.push(...(await evaluateSet(join(data, 'retrieval', name), prefixes, baselines)));
  return rows;
}
