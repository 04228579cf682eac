import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { LessonIndex } from '../../main/lessons/index/database.ts';
import { Vectors } from '../../main/lessons/index/vectors.ts';
import { cli } from '../support/processes.ts';
import { dot, loadBare, MODEL } from './bare-model.ts';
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

const idOf = (path) => basename(path ?? '', '.md');

/** What `search` finds for each query, with its default scope unless `options` lift it. */
async function searchFor(sandbox, queries, model, ...options) {
  sandbox.reconfigure({ model });
  const input = queries.map(({ text }) => JSON.stringify({ query: text })).join('\n');
  const { code, stdout, stderr } = await cli(sandbox, ['search', '--jsonl', ...options], { input });
  if (code !== 0) throw new Error(stderr);
  return stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line).hits.map(({ path }) => idOf(path)));
}

async function cosineRanker({ home }) {
  const embed = await loadBare();
  const lessons = new LessonIndex(home, 1000);
  const vectors = new Vectors(lessons, MODEL, 'passages');
  const passages = lessons
    .all('SELECT path, textId FROM passages JOIN documents ON documents.id = documentId')
    .map(({ path, textId }) => ({ id: idOf(path), vector: vectors.vectorsOf([textId]).get(textId) }));
  lessons.close();
  return async (text) => {
    const query = await embed(text);
    const scored = passages.map(({ id, vector }) => ({ id, cosine: dot(vector, query) }));
    return scored.sort((a, b) => b.cosine - a.cosine).map(({ id }) => id);
  };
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
  const byCosine = await cosineRanker(sandbox);
  const rankBySbert =
    baselines &&
    (await sbert(
      sandbox,
      corpus.map(({ title, text }) => `${title}\n${text}`.trim()),
    ));

  const groups = prefixes.map((prefix) => [prefix, questions.filter(({ _id }) => _id.startsWith(prefix))]);
  const rows = [];
  for (const [name, queries] of [...groups, ['2–3 characters', shortQueries(corpus)]]) {
    const rankings = {
      product: await searchFor(sandbox, queries, MODEL.id),
      '--all': await searchFor(sandbox, queries, MODEL.id, '--all'),
      keywords: await searchFor(sandbox, queries, 'none'),
      vectors: [],
    };
    for (const { text } of queries) rankings.vectors.push(await byCosine(text));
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
  return rows;
}

export async function retrieval({ data, baselines }) {
  if (!data) return [{ 'nDCG@10': 'Not measured: it needs --data.' }];
  const rows = [];
  for (const [name, prefixes] of Object.entries(SETS))
    rows.push(...(await evaluateSet(join(data, 'retrieval', name), prefixes, baselines)));
  return rows;
}
