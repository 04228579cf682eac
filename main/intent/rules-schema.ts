import * as v from 'valibot';

const name = v.pipe(v.string(), v.trim(), v.nonEmpty());
const names = v.optional(v.array(name), []);

const LineSchema = v.object({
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
  phrases: names,
});

const DomainSchema = v.object({ name, englishName: v.optional(name), keywords: names });

/** A suggested command. `{customer}`, `{domain}` and `{sentence}` are replaced; a missing value drops the step. */
const StepSchema = v.object({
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
});

export type Rules = v.InferOutput<typeof RulesSchema>;
export type Line = Rules['lines'][number];
export type Domain = Rules['domains'][number];
export type Step = Rules['steps'][number];
