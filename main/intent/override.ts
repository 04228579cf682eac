import * as v from 'valibot';
import { fold } from '../platform/fold.ts';
import { Problem } from '../platform/problem.ts';
import { validate } from '../platform/validate.ts';
import { spelling } from './lexicon.ts';
import { DomainSchema, LineSchema, StepSchema, WordsSchema, type Rules } from './rules-schema.ts';

const MAX_TEAM_WORDS = 10_000;
const MAX_WORD_LENGTH = 60;

const key = v.pipe(v.string(), v.trim(), v.nonEmpty());
const remove = v.optional(v.boolean());

/** The bundled words are written ready for matching; a team's are made so here, once. */
const TeamWords = v.optional(
  v.pipe(
    WordsSchema,
    v.transform((words) => words.map((word) => fold(word).trim()).filter(spelling)),
    v.maxLength(MAX_TEAM_WORDS),
    v.array(v.pipe(v.string(), v.maxLength(MAX_WORD_LENGTH))),
  ),
  [],
);

// Other keys are checked once an entry is merged, when it is known whether they may be left out.
const OverrideSchema = v.strictObject({
  version: v.optional(v.literal(1)),
  lines: v.optional(
    v.array(
      v.looseObject({ category: key, remove, phrases: TeamWords, hints: TeamWords, companions: TeamWords }),
    ),
    [],
  ),
  domains: v.optional(
    v.array(v.looseObject({ name: key, remove, keywords: TeamWords, hints: TeamWords })),
    [],
  ),
  steps: v.optional(v.array(v.looseObject({ id: key, remove })), []),
  cues: v.optional(v.record(v.string(), TeamWords), {}),
  without: TeamWords,
});

type Entry = Record<string, unknown>;

const WORD_LISTS = ['phrases', 'hints', 'companions', 'keywords'];

const wordsOf = (entry: Entry, list: string) => (entry[list] ?? []) as string[];

/** Lays what a team typed at `path` over the bundled rules. Words are added; other values are replaced. */
export function applyOverride(bundled: Rules, typed: unknown, path: string): Rules {
  const override = validate(OverrideSchema, typed, path);
  const teamWords = [...override.lines, ...override.domains]
    .flatMap((entry) => WORD_LISTS.flatMap((list) => wordsOf(entry, list)))
    .map(spelling);
  // A word that the team uses has the team's meaning alone.
  const taken = new Set([
    ...teamWords,
    ...[override.without, ...Object.values(override.cues)].flat().map(spelling),
  ]);
  const free = (words: string[]) => words.filter((word) => !taken.has(spelling(word)));

  function merge<Schema extends v.GenericSchema>(
    schema: Schema,
    id: string,
    base: Entry[],
    changes: Entry[],
  ) {
    const entries = new Map(
      base.map((entry) => [entry[id], withWords(entry, (list) => free(wordsOf(entry, list)))]),
    );
    for (const { remove: removed, ...change } of changes) {
      const old = entries.get(change[id]) ?? {};
      const merged = withWords({ ...old, ...change }, (list) => [
        ...wordsOf(old, list),
        ...wordsOf(change, list),
      ]);
      if (removed) entries.delete(change[id]);
      else entries.set(change[id], merged);
    }
    return [...entries].map(([name, entry]) => validate(schema, entry, `${path} (${String(name)})`));
  }

  checkCueKinds(Object.keys(override.cues), Object.keys(bundled.cues), path);
  // The longest word wins, so a cue that contains a team's word (数据标注, 标注) would hide it.
  const hidesTeamWord = (cue: string) =>
    teamWords.some((word) => word.length > 1 && spelling(cue).includes(word));
  const cues = Object.entries(bundled.cues).map(([kind, words]): [string, string[]] => [
    kind,
    [
      ...free(v.parse(WordsSchema, words)).filter((cue) => !hidesTeamWord(cue)),
      ...(override.cues[kind] ?? []),
    ],
  ]);
  return {
    version: 1,
    lines: merge(LineSchema, 'category', bundled.lines, override.lines),
    domains: merge(DomainSchema, 'name', bundled.domains, override.domains),
    steps: merge(StepSchema, 'id', bundled.steps, override.steps),
    cues: Object.fromEntries(cues),
  };
}

function withWords(entry: Entry, words: (list: string) => string[]): Entry {
  const lists = WORD_LISTS.filter((list) => list in entry);
  return { ...entry, ...Object.fromEntries(lists.map((list) => [list, words(list)])) };
}

function checkCueKinds(typed: string[], known: string[], path: string): void {
  const unknown = typed.find((kind) => !known.includes(kind));
  if (unknown === undefined) return;
  throw new Problem({
    zh: `${path} 中 cues.${unknown} 不是已知的类别，请改用：${known.join('、')}`,
    en: `${path}: "cues.${unknown}" is not a known kind. Use one of: ${known.join(', ')}`,
  });
}
