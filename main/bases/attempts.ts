import * as v from 'valibot';
import { nameKey } from '../customers/directory.ts';
import { StoredFile } from '../platform/stored-file.ts';

const BaseSchema = v.object({
  token: v.optional(v.string()),
  folder: v.optional(v.string()),
  url: v.optional(v.string()),
});

const AttemptSchema = v.object({
  customer: v.string(),
  method: v.picklist(['script', 'feishu', 'folder']),
  startedAt: v.string(),
  /** Where the base was to appear: a Feishu folder's token, or a path. */
  place: v.optional(v.string()),
  /** Printed by a script that did not finish, so it is offered to the PM rather than registered. */
  printedToken: v.optional(v.string()),
  /** Set as soon as the base is known to exist. */
  base: v.optional(BaseSchema),
  registered: v.optional(v.boolean()),
  /** What is left to do, and why. */
  reason: v.optional(v.object({ zh: v.string(), en: v.string() })),
});

const AttemptsSchema = v.object({
  version: v.optional(v.literal(1), 1),
  attempts: v.optional(v.array(AttemptSchema), () => []),
});

/** A token or a folder, with a link where one is known. */
export type Base = v.InferOutput<typeof BaseSchema>;
export type Attempt = v.InferOutput<typeof AttemptSchema>;

/** Creations that have begun and are not settled. While a customer has one, no other is started. */
export class Attempts {
  private readonly file: StoredFile<typeof AttemptsSchema>;

  constructor(home: string) {
    this.file = new StoredFile(home, 'base-attempts.json', AttemptsSchema);
  }

  all(): Attempt[] {
    return this.file.read().attempts;
  }

  async save(attempt: Attempt): Promise<void> {
    await this.file.update(
      (content) => (content.attempts = [...without(content.attempts, attempt), attempt]),
    );
  }

  async remove(attempt: Pick<Attempt, 'customer'>): Promise<void> {
    await this.file.update((content) => (content.attempts = without(content.attempts, attempt)));
  }
}

function without(attempts: Attempt[], { customer }: Pick<Attempt, 'customer'>): Attempt[] {
  return attempts.filter((other) => nameKey(other.customer) !== nameKey(customer));
}
