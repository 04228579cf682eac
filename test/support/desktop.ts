import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { promisify } from 'node:util';
import { _electron } from '@playwright/test';
import { bundlePath } from '../../main/platform/program.ts';
import { ensureElectron } from '../../scripts/tools/electron.ts';
import { CHECKOUT } from './sandbox.ts';

type Environment = Record<string, string>;

/** Windows programs do not start without these. */
const SYSTEM_VARIABLES = ['PATH', 'PATHEXT', 'SystemRoot', 'ComSpec', 'ProgramFiles', 'TEMP'];

/** Built from nothing, so that no variable of the developer's leads to their own folders. */
export function environmentWith(env: Environment): Environment {
  const system = SYSTEM_VARIABLES.flatMap((name) => (process.env[name] ? [[name, process.env[name]]] : []));
  return { ...Object.fromEntries(system), ...env };
}

/** Chromium refuses to start its sandbox as root. */
export const APP_ARGUMENTS = [CHECKOUT, ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])];

/** Starts the built app under real Electron. `env` holds a sandbox's variables and a display's. */
export async function launchApp(env: Environment, args: string[] = []) {
  return _electron.launch({
    executablePath: await ensureElectron(),
    args: [...APP_ARGUMENTS, ...args],
    env: environmentWith(env),
    // Playwright would otherwise force the light theme.
    colorScheme: null,
  });
}

/** Runs the real hook as Claude Code would in a new conversation, and returns the briefing, if any. */
export async function runHook(env: Environment, prompt: string, cwd = env.HOME): Promise<string> {
  const running = promisify(execFile)(process.execPath, [bundlePath('hook.cjs')], {
    env: environmentWith(env),
  });
  const event = { hook_event_name: 'UserPromptSubmit', session_id: randomUUID(), cwd, prompt };
  running.child.stdin?.end(JSON.stringify(event));
  const { stdout } = await running;
  return stdout && JSON.parse(stdout).hookSpecificOutput.additionalContext;
}
