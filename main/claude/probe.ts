import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import * as v from 'valibot';
import which from 'which';
import type { Registered } from './hook-command.ts';
import { findGitBash } from './shell.ts';

const PATIENCE_MS = 10_000;

export const PROBE_PROMPT = '我做法律知识教案';

const AnswerSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ hookSpecificOutput: v.object({ additionalContext: v.pipe(v.string(), v.nonEmpty()) }) }),
);

function shellCommand({ command, shell }: Registered): [string, string[]] {
  if (shell === 'sh')
    return [process.platform === 'win32' ? (findGitBash() ?? 'bash') : '/bin/sh', ['-c', command]];
  const program = which.sync('pwsh', { nothrow: true }) ?? 'powershell';
  return [program, ['-NoProfile', '-NonInteractive', '-Command', command]];
}

/** Runs a registered command as Claude Code would. Returns the milliseconds that a briefing took, if one came. */
export function probe(registered: Registered, cwd: string): Promise<number | undefined> {
  // Claude Code does not share this process's environment, so the command must bring these itself.
  const unset = {
    ELECTRON_RUN_AS_NODE: undefined,
    ECC_INTENT_HOME: undefined,
    ECC_INTENT_HOOK_DISABLED: undefined,
  };
  const env = { ...process.env, ...unset, ECC_INTENT_HOOK_PROBE: '1' };
  const input = { session_id: randomUUID(), cwd, hook_event_name: 'UserPromptSubmit', prompt: PROBE_PROMPT };
  const started = performance.now();
  return new Promise((resolve) => {
    const options = { env, timeout: PATIENCE_MS, windowsHide: true };
    const { stdin } = execFile(...shellCommand(registered), options, (error, stdout) => {
      const answered = !error && v.safeParse(AnswerSchema, stdout).success;
      resolve(answered ? Math.round(performance.now() - started) : undefined);
    });
    // A command whose files are gone exits without reading.
    stdin?.on('error', () => undefined).end(JSON.stringify(input));
  });
}
