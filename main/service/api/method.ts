import * as v from 'valibot';
import { log } from '../../platform/log.ts';
import { explain, Problem } from '../../platform/problem.ts';
import type { Reply } from '../../platform/socket-client.ts';
import { validate } from '../../platform/validate.ts';
import type { Parts, Topic } from '../parts.ts';

export interface Method<Input, Output> {
  /** Never called: it carries the input's type. */
  accepts?: (input: Input) => void;
  run(parts: Parts, input: unknown, name: string): Promise<Output>;
}

export type Methods = Record<string, Method<never, unknown>>;
export type InputOf<M> = M extends Method<infer Input, unknown> ? Input : never;
export type OutputOf<M> = M extends Method<never, infer Output> ? Output : never;

/** Calls a method by name, wherever it runs. A method that needs no input is called without one. */
export type Caller<Api> = <Name extends keyof Api & string>(
  name: Name,
  ...input: undefined extends InputOf<Api[Name]> ? [InputOf<Api[Name]>?] : [InputOf<Api[Name]>]
) => Promise<OutputOf<Api[Name]>>;

export const NOTHING = v.optional(v.object({}));
export const text = v.pipe(v.string(), v.maxLength(4000));

/** Declares a method: the input that it accepts, what it does, and what may have changed afterwards. */
export function method<Schema extends v.GenericSchema, Output>(
  schema: Schema,
  handle: (parts: Parts, input: v.InferOutput<Schema>) => Output | Promise<Output>,
  changes: Topic[] = [],
): Method<v.InferInput<Schema>, Output> {
  return {
    async run(parts, input, name) {
      try {
        return await handle(parts, validate(schema, input, name));
      } finally {
        parts.changed(...changes);
      }
    },
  };
}

/** Answers a request from the socket or the window, whatever it holds. */
export async function dispatch(api: Methods, parts: Parts, name: unknown, input: unknown): Promise<Reply> {
  try {
    const found = typeof name === 'string' && Object.hasOwn(api, name) && api[name];
    if (found) return { result: (await found.run(parts, input, name)) ?? null };
    throw new Problem({
      zh: '正在运行的立项助手不认识这个请求，请重启它。',
      en: 'The running ECC Intent does not know this request. Restart it.',
    });
  } catch (error) {
    if (!(error instanceof Problem)) log(parts.home, `${String(name)} failed`, error);
    return { problem: explain(error) };
  }
}
