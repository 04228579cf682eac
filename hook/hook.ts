// Runs on every prompt. It prints one JSON object or nothing, and exits 0 whatever happens.
import { writeSync } from 'node:fs';
import { hookOutput, readHookEvent } from '../main/claude/protocol.ts';
import { dataFolder } from '../main/platform/home.ts';
import { askAppAbout, DEADLINE_MS } from './app.ts';
import { readInput } from './input.ts';

const quit = () => process.exit(0);

/** It survives whatever code page a Windows shell passes it through. */
const inAscii = (json: string) =>
  json.replace(
    /[\u007f-\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

async function answer(): Promise<void> {
  const event = readHookEvent(await readInput());
  if (!event) return;
  const home = dataFolder();
  const reply = await askAppAbout(home, event);
  let rest: (() => Promise<void>) | undefined;
  const result =
    reply && 'result' in reply
      ? reply.result
      : await (await import('./fallback.ts')).openFallback(home, (work) => (rest = work)).answer(event);
  if (result) writeSync(1, inAscii(hookOutput(event, result)));
  await rest?.();
}

if (process.env.ECC_INTENT_HOOK_DISABLED !== '1') {
  const elapsed = Math.round(process.uptime() * 1000);
  process.on('uncaughtException', quit);
  setTimeout(quit, DEADLINE_MS - elapsed);
  answer().then(quit, quit);
}
