import * as v from 'valibot';
import type { CustomerDirectory } from '../customers/directory.ts';
import { nameKey } from '../customers/name-finder.ts';
import { NO_INTENT, type Intent } from '../intent/intent.ts';
import { MAX_PROMPT_CHARACTERS } from '../intent/prompt.ts';
import type { Rules } from '../intent/rules-schema.ts';
import { StoredFile } from '../platform/stored-file.ts';

const label = v.nullable(v.pipe(v.string(), v.trim(), v.nonEmpty(), v.maxLength(100)));

/** What a sentence really means. With no category, it is not a kick-off. */
export const CorrectionSchema = v.object({
  prompt: v.pipe(v.string(), v.nonEmpty(), v.maxLength(MAX_PROMPT_CHARACTERS)),
  category: label,
  domain: label,
  customer: label,
});

const CorrectionsSchema = v.object({
  version: v.optional(v.literal(1), 1),
  corrections: v.optional(v.array(CorrectionSchema), () => []),
});

export type Correction = v.InferOutput<typeof CorrectionSchema>;

const sentenceKey = (prompt: string) => nameKey(prompt).replace(/[.。!~]$/, '');
export const isFor = (prompt: string) => (other: { prompt: string }) =>
  sentenceKey(other.prompt) === sentenceKey(prompt);

/** The PM's answers to "wrong match". */
export class Corrections {
  private readonly file: StoredFile<typeof CorrectionsSchema>;

  constructor(home: string) {
    this.file = new StoredFile(home, 'corrections.json', CorrectionsSchema);
  }

  all(): Correction[] {
    return this.file.read().corrections;
  }

  /** The corrected intent of a sentence, if it has one. The registry still decides whether the customer is new. */
  intentOf(prompt: string, rules: Rules, directory: CustomerDirectory): Intent | undefined {
    const correction = this.all().find(isFor(prompt));
    if (!correction) return undefined;
    const line = rules.lines.find(({ category }) => category === correction.category);
    if (!line) return NO_INTENT;
    const known = directory.byName(correction.customer ?? '');
    return {
      category: line.category,
      skill: line.skill,
      domain: correction.domain,
      customer: known?.customer ?? correction.customer,
      isNewCustomer: correction.customer !== null && !known,
      confidence: 1,
      matchedPhrases: [],
    };
  }

  /** Replaces the sentence's correction, or with none, removes it. */
  set(prompt: string, correction?: Correction): Promise<void> {
    return this.file.update((content) => {
      content.corrections = content.corrections.filter((earlier) => !isFor(prompt)(earlier));
      if (correction) content.corrections.unshift(correction);
    });
  }
}
