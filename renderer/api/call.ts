import type { Bridge, Caller, InputOf, OutputOf, WindowApi } from '../../main/desktop/bridge.ts';
import type { Words } from '../../main/platform/problem.ts';

declare global {
  interface Window {
    ecc: Bridge;
  }
}

export type MethodName = keyof WindowApi;
export type Input<Name extends MethodName> = InputOf<WindowApi[Name]>;
export type Answer<Name extends MethodName> = OutputOf<WindowApi[Name]>;

/** A problem that the app answered with. */
class Refusal extends Error {
  constructor(readonly words: Words) {
    super(words.en);
  }
}

export async function send<Name extends MethodName>(name: Name, input: unknown): Promise<Answer<Name>> {
  const reply = await window.ecc.call(name, input);
  if ('problem' in reply) throw new Refusal(reply.problem);
  return reply.result as Answer<Name>;
}

export const call: Caller<WindowApi> = (name, ...[input]) => send(name, input);

export function wordsOf(error: unknown): Words {
  return error instanceof Refusal ? error.words : { zh: String(error), en: String(error) };
}
