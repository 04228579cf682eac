import * as v from 'valibot';
import type { Customer, CustomerDirectory } from '../customers/directory.ts';
import { nameKey } from '../customers/name-finder.ts';
import { StoredFile } from '../platform/stored-file.ts';

const MAX_NOTED = 100;

const SuggestionsSchema = v.object({
  version: v.optional(v.literal(1), 1),
  noted: v.optional(v.array(v.object({ customer: v.string(), seenAt: v.string() })), () => []),
  dismissed: v.optional(v.array(v.string()), () => []),
});

export interface Suggestion {
  customer: string;
  seenAt: string;
  /** Known customers of which this may be an alias. */
  similar: Customer[];
}

/** New customers that the hook has seen, for the PM to act on. */
export class Suggestions {
  private readonly file: StoredFile<typeof SuggestionsSchema>;

  constructor(home: string) {
    this.file = new StoredFile(home, 'suggestions.json', SuggestionsSchema);
  }

  /** Returns whether the customer is news. If not, nothing is locked or written. */
  async note(customer: string): Promise<boolean> {
    const isNews = ({ noted, dismissed }: v.InferOutput<typeof SuggestionsSchema>) =>
      ![...noted.map((entry) => entry.customer), ...dismissed].map(nameKey).includes(nameKey(customer));
    if (!isNews(this.file.read())) return false;
    return this.file.update((content) => {
      if (!isNews(content)) return false;
      content.noted = [{ customer, seenAt: new Date().toISOString() }, ...content.noted].slice(0, MAX_NOTED);
      return true;
    });
  }

  /** Newest first, without those that have been registered since. */
  async list(directory: CustomerDirectory): Promise<Suggestion[]> {
    const { similarCustomers } = await import('../customers/similar.ts');
    return this.file
      .read()
      .noted.filter(({ customer }) => directory.holdersOf(customer).length === 0)
      .map((entry) => ({ ...entry, similar: similarCustomers(entry.customer, directory) }));
  }

  /** It was noted by mistake. */
  forget(customer: string): Promise<void> {
    return this.file.update((content) => {
      content.noted = content.noted.filter((entry) => nameKey(entry.customer) !== nameKey(customer));
    });
  }

  forgetAll(): Promise<void> {
    return this.file.update((content) => void (content.noted = []));
  }

  /** The customer is never suggested again. */
  dismiss(customer: string): Promise<void> {
    return this.file.update((content) => {
      content.noted = content.noted.filter((entry) => nameKey(entry.customer) !== nameKey(customer));
      content.dismissed = [...new Set([...content.dismissed, customer])];
    });
  }
}
