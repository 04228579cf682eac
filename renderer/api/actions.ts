import { useMutation, useQueryClient } from '@tanstack/react-query';
import type { Settings } from '../../main/settings/schema.ts';
import { useSay } from '../language/language.ts';
import { useShell } from '../shell/shell.ts';
import { question } from './answers.ts';
import { send, wordsOf, type Answer, type Input, type MethodName } from './call.ts';

/** A call whose progress and failure are shown where it was made. */
export function useAction<Name extends MethodName>(name: Name) {
  return useMutation({ mutationFn: (input: Input<Name>) => send(name, input) });
}

type Attempt = <Name extends MethodName>(
  name: Name,
  ...input: undefined extends Input<Name> ? [Input<Name>?] : [Input<Name>]
) => Promise<Answer<Name> | undefined>;

/** Makes calls that have no place of their own for a failure: it becomes a toast, and the result undefined. */
export function useAttempt(): Attempt {
  const { toast } = useShell();
  const say = useSay();
  return (name, ...[input]) =>
    send(name, input).catch((error: unknown) => {
      toast({ text: say(wordsOf(error)), isFault: true });
      return undefined;
    });
}

/** Saves settings, showing them at once. If saving fails, the app's next report puts them back. */
export function useSaveSettings() {
  const attempt = useAttempt();
  const cache = useQueryClient();
  return (changes: Partial<Settings>) => {
    cache.setQueryData(
      question('settings').queryKey,
      (setup) => setup && { ...setup, settings: { ...setup.settings, ...changes } },
    );
    void attempt('saveSettings', changes);
  };
}
