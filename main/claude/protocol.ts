/** What the hook passes on from Claude Code's input. */
export type HookEvent = {
  /** Names this one run of the hook. */
  id: string;
  session: string;
  cwd: string;
  /** The path of Claude Code's record of the conversation. */
  transcript?: string;
  /** A trial by `doctor`: never silenced, never recorded. */
  isProbe: boolean;
  /** When the asker stops waiting. An answer that nobody gets must not be remembered. */
  expiresAt?: number;
} &
  /** `answered` is the last prompt again, after Claude has answered it. */
  ({ kind: 'prompt' | 'answered'; prompt: string } | { kind: 'started' | 'compacted' });

export interface HookAnswer {
  text: string;
  summary: string;
}

/** Leaves room for an IDE selection ahead of the PM's words, of which far less is read. */
export const MAX_PASSED_PROMPT = 200_000;

/** The relay's tool that takes the hook's input. */
export const HOOK_TOOL = 'hook';
export const PROBE_PROMPT = '我做法律知识教案';

const EVENT_NAMES = {
  prompt: 'UserPromptSubmit',
  answered: 'Stop',
  started: 'SessionStart',
  compacted: 'SessionStart',
};

let eventCount = 0;
export const newEventId = () => `${Date.now()}-${process.pid}-${eventCount++}`;

const textOf = (value: unknown) => (typeof value === 'string' ? value : '');

/** Undefined for input that calls for nothing. */
export function readHookEvent(input: unknown): HookEvent | undefined {
  const fields = Object(input) as Record<string, unknown>;
  const common = {
    id: newEventId(),
    session: textOf(fields.session_id).slice(0, 200),
    cwd: textOf(fields.cwd) || process.cwd(),
    transcript: textOf(fields.transcript_path),
    isProbe: process.env.ECC_INTENT_HOOK_PROBE === '1',
  };
  const name = fields.hook_event_name ?? 'UserPromptSubmit';
  if (name === 'SessionStart')
    return { ...common, kind: fields.source === 'compact' ? 'compacted' : 'started' };
  const prompt = textOf(fields.prompt).slice(0, MAX_PASSED_PROMPT);
  return name === 'UserPromptSubmit' && prompt ? { ...common, kind: 'prompt', prompt } : undefined;
}

export function hookOutput({ kind }: HookEvent, { text, summary }: HookAnswer): string {
  const hookEventName = EVENT_NAMES[kind];
  return JSON.stringify({
    systemMessage: summary,
    hookSpecificOutput: { hookEventName, additionalContext: text },
  });
}
