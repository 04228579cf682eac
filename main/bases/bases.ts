import { createHash } from 'node:crypto';
import type { Customer, CustomerDirectory } from '../customers/directory.ts';
import { nameKey } from '../customers/name-finder.ts';
import { explainDoubt } from '../customers/doubts.ts';
import { sharedName, valuesOf } from '../customers/edits/apply.ts';
import { nameFault, othersToken } from '../customers/edits/draft.ts';
import type { RegistryEditor, EditResult, Question } from '../customers/edits/editor.ts';
import { RegistryFile } from '../customers/registry-file.ts';
import { similarCustomers } from '../customers/similar.ts';
import { readToken } from '../customers/token.ts';
import { DRIVE_TIMEOUT_MS } from '../customers/registry.ts';
import type { Check } from '../platform/health.ts';
import { tryLock } from '../platform/lock.ts';
import { explain, Problem, type Words } from '../platform/problem.ts';
import type { Settings } from '../settings/schema.ts';
import { Attempts, type Attempt, type Base, type Failure } from './attempts.ts';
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

export type Unresolved = Attempt & { reason: Words };

/** With `warnings`, the token is registered but the PM may not have access yet. */
export type Registration = (EditResult & { warnings?: Words[] }) | Question;

/** Creates a customer's base, at most once, and records it in the registry. */
export class Bases {
  private readonly registry: RegistryFile;
  private readonly attempts: Attempts;

  constructor(
    private readonly home: string,
    private readonly editor: RegistryEditor,
    private readonly options: BaseOptions,
  ) {
    this.registry = new RegistryFile(home);
    this.attempts = new Attempts(home);
  }

  async preview(settings: Settings, name: string): Promise<BasePreview> {
    const { customer, directory, existing, attempt } = await this.lookUp(settings, name);
    const method = chooseMethod(settings);
    const similar = directory.byName(customer) ? [] : similarCustomers(customer, directory);
    if (existing || attempt) return { customer, method, steps: [], similar, existing, attempt };
    this.checkHasNoBase(settings, directory, customer);
    const registration = {
      zh: `把“${customer}”和它的 base 记入 ${settings.registry}。`,
      en: `Record "${customer}" and its base in ${settings.registry}.`,
    };
    const steps = [...(await this.methods(settings)[method].describe(customer)), registration];
    return { customer, method, steps, similar };
  }

  /** Throws only if no base was made, and then keeps the reason among the `failures`: nobody may be watching. */
  async create(settings: Settings, name: string, progress: Progress = {}): Promise<BaseResult> {
    const { customer } = await this.lookUp(settings, name);
    const result = await this.alone(customer, async (): Promise<BaseResult> => {
      const { directory, existing, attempt } = await this.lookUp(settings, customer);
      const unfinished = attempt && leftOf(attempt, directory);
      if (unfinished) return this.spawner(settings).settle(unfinished, progress);
      if (existing) return { status: 'exists', customer, ...existing };
      this.checkHasNoBase(settings, directory, customer);
      await this.attempts.setFailure(customer);
      try {
        return await this.spawner(settings).start(customer, progress);
      } catch (error) {
        if (!progress.signal?.aborted) await this.attempts.setFailure(customer, explain(error));
        throw error;
      }
    });
    return result ?? { status: 'running', customer };
  }

  /** Records a base that already exists, from its token or link. It never replaces another token. */
  async registerToken(
    settings: Settings,
    name: string,
    typed: string,
    confirmed = false,
  ): Promise<Registration> {
    const { customer, directory, attempt } = await this.lookUp(settings, name);
    const { token } = readToken(await this.methods(settings).feishu.tokenOf(typed.trim()));
    if (!token) {
      throw new Problem({
        zh: '这不是 base token。请粘贴 token，或含 /base/ 或 /wiki/ 的链接。',
        en: 'That is not a base token. Paste the token, or a link with /base/ or /wiki/ in it.',
      });
    }
    const owner = directory.customers.find(
      (other) => other.baseToken === token && other.customer !== customer,
    );
    if (owner && !confirmed) return { status: 'question', question: othersToken(owner.customer) };

    const spawner = this.spawner(settings);
    const result = await spawner.register(customer, { token });
    if (!attempt || result.status === 'clash') return result;
    const found = { ...attempt, base: { token }, registered: true };
    const finished = await this.alone(attempt.customer, () => spawner.settle(found, {}));
    return finished?.status === 'created' && finished.warnings.length > 0
      ? { ...result, warnings: finished.warnings }
      : result;
  }

  /** Finishes what interrupted attempts left undone. It never creates a second base. */
  async recover(settings: Settings): Promise<BaseResult[]> {
    const results: BaseResult[] = [];
    for (const { customer } of this.attempts.all()) {
      await this.alone(customer, async () => {
        const attempt = this.attempts.all().find((current) => current.customer === customer);
        if (!attempt) return;
        const unfinished = leftOf(attempt, await this.directory(settings)) ?? attempt;
        results.push(await this.spawner(settings).settle(unfinished, {}));
      });
    }
    return results;
  }

  /** Attempts that have stopped with something left to do, given the tokens that `directory` has gained since. */
  unresolved(directory?: CustomerDirectory): Unresolved[] {
    return this.attempts.all().flatMap((attempt) => {
      const unfinished = directory ? leftOf(attempt, directory) : attempt;
      const release = unfinished && this.lock(attempt.customer);
      release?.();
      return unfinished && release ? { ...unfinished, reason: unfinished.reason ?? INTERRUPTED } : [];
    });
  }

  /** Creations that failed unseen, for customers who still have no base. */
  failures(directory: CustomerDirectory): Failure[] {
    return this.attempts.failures().filter(({ customer }) => !baseOf(directory.byName(customer)));
  }

  dismissFailure(customer: string): Promise<void> {
    return this.attempts.setFailure(customer);
  }

  /** Lets the customer's base be created afresh. An attempt that is still running is left alone. */
  async forget(customer: string): Promise<void> {
    await this.alone(customer, () => this.attempts.remove({ customer }));
  }

  testFeishu(settings: Settings): Promise<Check[]> {
    return checkFeishu(this.methods(settings).client, settings.feishu);
  }

  createFeishuFolder(settings: Settings) {
    return this.methods(settings).feishu.createFolder();
  }

  /** Reads the registry afresh. A last good copy will not do here: a colleague may have added the base since. */
  private async lookUp(settings: Settings, name: string) {
    const fault = nameFault(name.trim());
    if (fault) throw new Problem(fault);
    const { directory, problem } = await this.registry.read(settings, DRIVE_TIMEOUT_MS);
    if (problem) throw new Problem(problem);
    const [known, ...others] = directory.holdersOf(name);
    if (others.length > 0)
      throw new Problem(
        sharedName(
          name,
          [known, ...others].map((one) => one?.customer),
        ),
      );
    const customer = known?.customer ?? name.trim();
    const existing = baseOf(known);
    const names = [customer, ...(known?.aliases ?? [])].map(nameKey);
    const attempt = this.attempts.all().find((earlier) => names.includes(nameKey(earlier.customer)));
    return { customer, directory, existing, attempt };
  }

  /** A customer whose base is in an unsaved edit, or in a cell that cannot be read, must not get a second. */
  private checkHasNoBase(settings: Settings, { doubts }: CustomerDirectory, customer: string): void {
    const doubt = doubts.find(
      ({ kind, customers }) => !['sharedName', 'cutShort'].includes(kind) && customers.includes(customer),
    );
    if (doubt) throw new Problem(explainDoubt(doubt));
    const hadBase = this.editor.pending(settings).some((entry) => {
      const { baseToken, baseFolder } = valuesOf(entry.edit);
      return (baseToken || baseFolder) && nameKey(entry.customer ?? '') === nameKey(customer);
    });
    if (hadBase) throw new Problem(BASE_WAITING);
  }

  private async directory(settings: Settings): Promise<CustomerDirectory> {
    return (await this.registry.read(settings, DRIVE_TIMEOUT_MS)).directory;
  }

  private spawner(settings: Settings): Spawner {
    return new Spawner(settings, this.methods(settings), this.attempts, this.editor);
  }

  private methods(settings: Settings) {
    return setUpMethods(this.home, settings, this.options, () => this.directory(settings));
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

function baseOf(known: Customer | undefined): Base | undefined {
  const [token, folder] = [known?.baseToken ?? undefined, known?.baseFolder ?? undefined];
  return token || folder ? { token, folder } : undefined;
}

/** What remains of an attempt. If its token was typed into the registry meanwhile, that is only Feishu's access step. */
function leftOf(attempt: Attempt, directory: CustomerDirectory): Attempt | undefined {
  const base = baseOf(directory.byName(attempt.customer));
  if (attempt.base || !base) return attempt;
  return attempt.method === 'feishu' && base.token
    ? { ...attempt, base, registered: true, reason: NO_ACCESS_YET }
    : undefined;
}

const BASE_WAITING: Words = {
  zh: '这个甲方的 base 在一处没存进登记表的修改里。请先在“甲方”页或用 ecc-intent customers waiting 保存或放弃它。',
  en: 'This customer\'s base is in an edit that the registry lacks. First save or discard it, on the Customers screen or with "ecc-intent customers waiting".',
};

const NO_ACCESS_YET: Words = {
  zh: 'token 已登记，但还没有给成员权限。请重试。',
  en: 'The token is registered, but the member has not been given access yet. Try again.',
};
