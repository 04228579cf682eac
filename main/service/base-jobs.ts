import type { BaseResult, Bases } from '../bases/bases.ts';
import { nameKey } from '../customers/name-finder.ts';
import type { Settings } from '../settings/schema.ts';

/** The bases that this process is creating, so that their output can be followed and they can be cancelled. */
export class BaseJobs {
  private readonly stoppers = new Map<string, AbortController>();
  private readonly outputs = new Map<string, string>();

  constructor(
    private readonly bases: Bases,
    private readonly onChange: () => void,
  ) {}

  async run(settings: Settings, customer: string): Promise<BaseResult> {
    const key = nameKey(customer);
    if (this.stoppers.has(key)) return { status: 'running', customer };
    const stopper = new AbortController();
    this.stoppers.set(key, stopper);
    this.outputs.set(key, '');
    const onOutput = (text: string) => {
      this.outputs.set(key, this.outputOf(customer) + text);
      this.onChange();
    };
    try {
      return await this.bases.create(settings, customer, { signal: stopper.signal, onOutput });
    } finally {
      this.stoppers.delete(key);
      this.onChange();
    }
  }

  /** What the customer's latest job has printed so far. */
  outputOf(customer: string): string {
    return this.outputs.get(nameKey(customer)) ?? '';
  }

  cancel(customer: string): void {
    this.stoppers.get(nameKey(customer))?.abort();
  }

  cancelAll(): void {
    for (const stopper of this.stoppers.values()) stopper.abort();
  }
}
