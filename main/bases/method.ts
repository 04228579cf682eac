import { Problem, type Words } from '../platform/problem.ts';
import type { Attempt, Base } from './attempts.ts';

export interface Progress {
  signal?: AbortSignal;
  /** Receives the team script's output as it comes, in whole lines. */
  onOutput?: (text: string) => void;
}

export interface Creation extends Progress {
  /** Stores the attempt. A method awaits it before doing anything that could make a base. */
  record: (facts: Pick<Attempt, 'place' | 'printedToken'>) => Promise<void>;
}

/** One way to create a base. */
export interface BaseMethod {
  /** Exactly what `create` will do. Throws if the method is not set up. */
  describe(customer: string): Promise<Words[]>;
  /** Throws `Unsettled` if a base may exist, and anything else only if none does. */
  create(customer: string, creation: Creation): Promise<Base>;
  /** The base that an unsettled attempt made, if it can be told. Never makes a second one. */
  find(attempt: Attempt): Promise<Base | undefined>;
  /** What remains once the base is registered. Safe to repeat. */
  finish?(base: Base, signal?: AbortSignal): Promise<void>;
}

/** A base may exist, but its token is not known. */
export class Unsettled extends Problem {
  constructor(cause: Words) {
    super({
      zh: `${cause.zh}如果 base 已经建好，请登记它的 token；如果确认没有，请放弃这次尝试后重建。`,
      en: `${cause.en} If the base exists, register its token. If you are sure it does not, forget this attempt and create it again.`,
    });
  }
}

export const CANCELLED: Words = { zh: '已取消。', en: 'Cancelled.' };
