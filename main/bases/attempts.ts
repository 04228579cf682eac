import * as v from 'valibot';
import { nameKey } from '../customers/name-finder.ts';
import { StoredFile } from '../platform/stored-file.ts';

const BaseSchema = v.object({
  token: v.optional(v.string()),
  folder: v.optional(v.string()),
  url: v.optional(v.string()),
});

const WordsSchema = v.object({ zh: v.string(), en: v.string() });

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
  reason: v.optional(WordsSchema),
});

const FailureSchema = v.object({ customer: v.string(), reason: WordsSchema });

const AttemptsSchema = v.object({
  version: v.optional(v.literal(1), 1),
  attempts: v.optional(v.array(AttemptSchema), () => []),
  failures: v.optional(v.array(FailureSchema), () => []),
});

/** A token or a folder, with a link where one is known. */
export type Base = v.InferOutput<typeof BaseSchema>;
export type Attempt = v.InferOutput<typeof AttemptSchema>;
/** A creation that made no base, kept until the PM has seen why. It stops no other. */
export type Failure = v.InferOutput<typeof FailureSchema>;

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

  failures(): Failure[] {
    return this.file.read().failures;
  }

  /** Without a reason, the customer's last failure is forgotten. */
  async setFailure(customer: string, reason?: Failure['reason']): Promise<void> {
    await this.file.update((content) => {
      content.failures = [
        ...without(content.failures, { customer }),
        ...(reason ? [{ customer, reason }] : []),
      ];
    });
  }
}

function without<Entry extends { customer: string }>(
  entries: Entry[],
  { customer }: Pick<Attempt, 'customer'>,
): Entry[] {
  return entries.filter((other) => nameKey(other.customer) !== nameKey(customer));
}
