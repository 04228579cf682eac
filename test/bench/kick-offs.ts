import { readdirSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { forwardSlashes } from '../../main/claude/shell.ts';
import { serve } from '../support/processes.ts';
import { readJsonLines } from './intent-prompts.ts';
import { index, keptSandbox, TEAM_LESSONS } from './libraries.ts';
import { mean, percent } from './report.ts';

const KICK_OFFS = readJsonLines(join(TEAM_LESSONS, '../kickoffs.jsonl'));

/** What the product injects for each kick-off of a split, marked relevant or not. */
export async function injected(sandbox, split, notes = '') {
  await index(sandbox);
  const app = await serve(sandbox);
  const results = [];
  for (const kickOff of KICK_OFFS.filter((each) => each.split === split)) {
    const isRelevant = ({ lesson: { path } }) =>
      path.startsWith(TEAM_LESSONS)
        ? kickOff.relevant.includes(basename(path))
        : kickOff.relevantNotes.some((prefix) => forwardSlashes(relative(notes, path)).startsWith(prefix));
    const briefing = await app.call('brief', { prompt: kickOff.prompt });
    if (briefing) results.push({ ...kickOff, marks: briefing.lessons.map(isRelevant) });
  }
  await app.stop();
  return results;
}

export const precisionOf = (results) => mean(results.flatMap(({ marks }) => marks.map(Number)));
export const lessonsPerBriefing = (results) => mean(results.map(({ marks }) => marks.length));

export async function kickOffs({ data }) {
  const notes = data && join(data, 'notes');
  const libraries = { 'Lessons alone': [TEAM_LESSONS] };
  if (notes) {
    const topics = readdirSync(notes).map((name) => join(notes, name));
    libraries['Lessons among the notes'] = [TEAM_LESSONS, ...topics];
    libraries['Notes alone, kick-offs that none suits'] = topics;
    libraries['Notes without the evaluation guides'] = topics.filter(
      (path) => !/evalscope|opencompass/.test(path),
    );
  }
  const rows = [];
  for (const [library, lessonFolders] of Object.entries(libraries)) {
    for (const model of ['granite-97m', 'none']) {
      const all = await injected(keptSandbox('kick-offs', { lessonFolders, model }), 'test', notes);
      const results = library.includes('none suits')
        ? all.filter(({ relevantNotes }) => relevantNotes.length === 0)
        : all;
      const hasLessons = lessonFolders.includes(TEAM_LESSONS);
      rows.push({
        library,
        model,
        'kick-offs': results.length,
        'injected that are relevant': hasLessons ? percent(precisionOf(results)) : '',
        'lessons a briefing': lessonsPerBriefing(results).toFixed(2),
        'nothing injected': percent(mean(results.map(({ marks }) => Number(marks.length === 0)))),
      });
    }
  }
  return rows;
}
