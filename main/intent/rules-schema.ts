import * as v from 'valibot';

const name = v.pipe(v.string(), v.trim(), v.nonEmpty());
const names = v.optional(v.array(name), []);

/** Plain words, several to a string if `|` parts them. `#` stands for a number. */
export const WordsSchema = v.optional(
  v.pipe(
    v.array(v.string()),
    v.transform((groups) => (groups.length > 0 ? groups.join('|').split('|') : [])),
  ),
  [],
);

export const LineSchema = v.strictObject({
  category: name,
  /** As in the briefing: 第二类知识教案. */
  name,
  /** As in the line that the PM sees: 知识教案. */
  shortName: name,
  englishName: v.optional(name),
  skill: name,
  /** The team's SOP for this line, under the team's folder. */
  template: v.optional(v.object({ path: name, part: v.optional(name) })),
  /** Whether a project of this line starts from a lesson-plan skeleton. */
  skeleton: v.optional(v.boolean(), false),
  /** Whether the line is defined by its subject: 我做金融风控 starts it, and any subject has a domain. */
  bySubject: v.optional(v.boolean(), false),
  /** Words that name the line. */
  phrases: WordsSchema,
  /** Words that may name it, but often mean something else: 案例, 基准. */
  hints: WordsSchema,
  /** Words that never name it alone, but make a hint likelier: agent, 垂域. */
  companions: WordsSchema,
});

export const DomainSchema = v.strictObject({
  name,
  englishName: v.optional(name),
  /** Whether this domain takes the subjects that fit no other. */
  catchAll: v.optional(v.boolean(), false),
  keywords: WordsSchema,
  /** Words that point to the domain only where a subject is expected: 药, 合规. */
  hints: WordsSchema,
});

/** A suggested command. `{customer}`, `{domain}` and `{sentence}` are replaced; a missing value drops the step. */
export const StepSchema = v.strictObject({
  id: name,
  label: name,
  when: v.optional(v.picklist(['always', 'noBase', 'skeleton']), 'always'),
  /** Arguments of `ecc-intent`. */
  command: names,
  /** Suggested instead when the team's folder has this Python script. */
  teamScript: v.optional(v.object({ path: name, arguments: names })),
});

export const RulesSchema = v.object({
  version: v.literal(1),
  lines: v.array(LineSchema),
  domains: v.array(DomainSchema),
  steps: v.array(StepSchema),
  /** The words around a line's name, by the part that they play: starting, asking, refusing. Left joined by `|`. */
  cues: v.record(v.string(), v.array(v.string())),
});

export type Rules = v.InferOutput<typeof RulesSchema>;
export type Line = Rules['lines'][number];
export type Domain = Rules['domains'][number];
export type Step = Rules['steps'][number];
