/** What the hook passes on from Claude Code's input. */
export type HookEvent =
  | { kind: 'compacted'; session: string }
  | {
      kind: 'prompt';
      /** Names this one run of the hook. */
      id: string;
      session: string;
      cwd: string;
      prompt: string;
      /** A trial by `doctor`: never silenced, never recorded. */
      isProbe: boolean;
    };

export interface HookAnswer {
  text: string;
  summary: string;
}

/** Leaves room for an IDE selection ahead of the PM's words, of which far less is read. */
export const MAX_PASSED_PROMPT = 200_000;

const textOf = (value: unknown) => (typeof value === 'string' ? value : '');

/** Undefined for input that calls for nothing. */
export function readHookEvent(input: unknown): HookEvent | undefined {
  const fields = Object(input) as Record<string, unknown>;
  const session = textOf(fields.session_id).slice(0, 200);
  const name = fields.hook_event_name ?? 'UserPromptSubmit';
  if (name === 'SessionStart' && fields.source === 'compact') return { kind: 'compacted', session };
  const prompt = textOf(fields.prompt).slice(0, MAX_PASSED_PROMPT);
  if (name !== 'UserPromptSubmit' || !prompt) return undefined;
  const cwd = textOf(fields.cwd) || process.cwd();
  const isProbe = process.env.ECC_INTENT_HOOK_PROBE === '1';
  return { kind: 'prompt', id: `${Date.now()}-${process.pid}`, session, cwd, prompt, isProbe };
}

/** In ASCII alone, which survives any Windows code page. */
export function hookOutput({ text, summary }: HookAnswer): string {
  const output = {
    systemMessage: summary,
    hookSpecificOutput: { hookEventName: 'UserPromptSubmit', additionalContext: text },
  };
  return JSON.stringify(output).replace(
    /[\u007f-\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
