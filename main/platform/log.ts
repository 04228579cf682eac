import { appendFileSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { privateFolder } from './home.ts';
import { errorCode } from './problem.ts';

const MAX_LOG_BYTES = 2 ** 20;

/**
 * Notes an event in `logs/app.log`, which rolls over to `app.old.log`. Of an error, only the kind and the
 * place in our code are written: its message could quote a prompt, a token or a secret.
 */
export function log(home: string, event: string, error?: unknown): void {
  const frames = error instanceof Error ? error.stack?.replace(error.message, '').match(/\n +at .+/g) : [];
  const cause = error instanceof Error ? ` ${errorCode(error) ?? error.name}${frames?.join('') ?? ''}` : '';
  try {
    const folder = privateFolder(home, 'logs');
    const path = join(folder, 'app.log');
    appendFileSync(path, `${new Date().toISOString()} ${event}${cause}\n`, { mode: 0o600 });
    if (statSync(path).size > MAX_LOG_BYTES) renameSync(path, join(folder, 'app.old.log'));
  } catch {
    // The disk is full or read-only, and there is nowhere else to say so.
  }
}
