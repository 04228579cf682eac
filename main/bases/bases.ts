import { createHash } from 'node:crypto';
import { nameKey, type Customer, type CustomerDirectory } from '../customers/directory.ts';
import { nameFault } from '../customers/draft.ts';
import { RegistryEditor, type EditResult } from '../customers/registry-editor.ts';
import { RegistryFile } from '../customers/registry-file.ts';
import { similarCustomers } from '../customers/similar.ts';
import type { Check } from '../platform/health.ts';
import { tryLock } from '../platform/lock.ts';
import { Problem, type Words } from '../platform/problem.ts';
import type { Settings } from '../settings/schema.ts';
import { Attempts, type Attempt, type Base } from './attempts.ts';
import { checkFeishu } from './feishu-checks.ts';
import type { Progress } from './method.ts';
import { chooseMethod, setUpMethods, type BaseOptions, type MethodName } from './methods.ts';
import { INTERRUPTED, Spawner, type BaseResult } from './spawner.ts';

export interface BasePreview {
  /** The registry's name for a known customer; otherwise as typed. */
  customer: string;
  method: MethodName;
  steps: Words[];
  similar: Customer[];
  /** The base that the customer already has; `create` would do nothing. */
  existing?: Base;
  /** An earlier attempt; `create` would only try to settle it. */
  attempt?: Attempt;
}

export type { BaseResult };

/** Creates a customer's base, at most once, and records it in the registry. */
export class Bases {
  private readonly registry: RegistryFile;
  private readonly editor: RegistryEditor;
  private readonly attempts: Attempts;

  constructor(
    private readonly home: string,
    private readonly options: BaseOptions,
  ) {
    this.registry = new RegistryFile(home);
    this.editor = new RegistryEditor(home);
    this.attempts = new Attempts(home);
  }

  async preview(settings: Settings, name: string): Promise<BasePreview> {
    const { customer, directory, existing, attempt } = await this.lookUp(settings, name);
    const method = chooseMethod(settings);
    const similar = directory.byName(customer) ? [] : similarCustomers(customer, directory);
    if (existing || attempt) return { customer, method, steps: [], similar, existing, attempt };
    const registration = {
      zh: `把“${customer}”和它的 base 记入 ${settings.registry}。`,
      en: `Record "${customer}" and its base in ${settings.registry}.`,
    };
    const steps = [...(await this.methods(settings)[method].describe(customer)), registration];
    return { customer, method, steps, similar };
  }

  /** Throws only if no base was made. */
  async create(settings: Settings, name: string, progress: Progress = {}): Promise<BaseResult> {
    const { customer } = await this.lookUp(settings, name);
    const result = await this.alone(customer, async (): Promise<BaseResult> => {
      const { existing, attempt } = await this.lookUp(settings, customer);
      if (existing) return { status: 'exists', customer, ...existing };
      return attempt
        ? this.spawner(settings).settle(attempt, progress)
        : this.spawner(settings).start(customer, progress);
    });
    return result ?? { status: 'running', customer };
  }

  /** Records a base that already exists, from its token or link. It never replaces another token. */
  async registerToken(settings: Settings, name: string, typed: string): Promise<EditResult> {
    const { customer, attempt } = await this.lookUp(settings, name);
    const token = await this.methods(settings).feishu.tokenOf(typed.trim());
    if (!/^[\w-]+$/.test(token)) {
      throw new Problem({
        zh: '这不是 base token。请粘贴 token，或含 /base/ 或 /wiki/ 的链接。',
        en: 'That is not a base token. Paste the token, or a link with /base/ or /wiki/ in it.',
      });
    }
    const result = await this.spawner(settings).register(customer, { token });
    if (attempt && result.status !== 'clash')
      await this.alone(attempt.customer, () => this.attempts.remove(attempt));
    return result;
  }

  /** Finishes what interrupted attempts left undone. It never creates a second base. */
  async recover(settings: Settings): Promise<BaseResult[]> {
    const results: BaseResult[] = [];
    for (const { customer } of this.attempts.all()) {
      await this.alone(customer, async () => {
        const attempt = this.attempts.all().find((current) => current.customer === customer);
        if (attempt) results.push(await this.spawner(settings).settle(attempt, {}));
      });
    }
    return results;
  }

  /** Attempts that have stopped with something left to do, without those whose token `directory` has gained since. */
  unresolved(directory?: CustomerDirectory): (Attempt & { reason: Words })[] {
    return this.attempts.all().flatMap((attempt) => {
      if (!attempt.base && directory?.byName(attempt.customer)?.baseToken) return [];
      const release = this.lock(attempt.customer);
      release?.();
      return release ? { ...attempt, reason: attempt.reason ?? INTERRUPTED } : [];
    });
  }

  /** Lets the customer's base be created afresh. An attempt that is still running is left alone. */
  async forget(customer: string): Promise<void> {
    await this.alone(customer, () => this.attempts.remove({ customer }));
  }

  testFeishu(settings: Settings): Promise<Check[]> {
    return checkFeishu(this.methods(settings).client, settings.feishu);
  }

  /** Reads the registry afresh. A last good copy will not do here: a colleague may have added the base since. */
  private async lookUp(settings: Settings, name: string) {
    const fault = nameFault(name.trim());
    if (fault) throw new Problem(fault);
    const { directory, problem } = await this.registry.read(settings);
    if (problem) throw new Problem(problem);
    const known = directory.byName(name);
    const customer = known?.customer ?? name.trim();
    const existing: Base | undefined =
      known?.baseToken || known?.baseFolder
        ? { token: known.baseToken ?? undefined, folder: known.baseFolder ?? undefined }
        : undefined;
    const names = [customer, ...(known?.aliases ?? [])].map(nameKey);
    const attempt = this.attempts.all().find((earlier) => names.includes(nameKey(earlier.customer)));
    return { customer, directory, existing, attempt };
  }

  private spawner(settings: Settings): Spawner {
    return new Spawner(settings, this.methods(settings), this.attempts, this.editor);
  }

  private methods(settings: Settings) {
    return setUpMethods(
      this.home,
      settings,
      this.options,
      async () => (await this.registry.read(settings)).directory,
    );
  }

  private lock(customer: string) {
    return tryLock(
      this.home,
      `base-${createHash('sha256').update(nameKey(customer)).digest('hex').slice(0, 16)}`,
    );
  }

  /** Runs `work` unless someone else is working on this customer's base. */
  private async alone<T>(customer: string, work: () => Promise<T>): Promise<T | undefined> {
    const release = this.lock(customer);
    try {
      return release && (await work());
    } finally {
      release?.();
    }
  }
}
