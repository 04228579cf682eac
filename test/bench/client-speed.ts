// The delay that the real client adds between a prompt and its request, and the time that each tool takes.
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { startConversation } from '../support/claude-code.ts';
import { createSandbox } from '../support/sandbox.ts';
import { hugeLibrary, withApp } from './hook-speed.ts';
import { forgetConversations, index, libraryOf, REGISTRY } from './libraries.ts';
import { median, quantile } from './report.ts';
import { RUNTIMES, UNSEEN, userOf } from './timing.ts';

const ROUNDS = 40;
const TOOL_RUNS = 5;
/** For the client before to finish its turn. */
const PAUSE_MS = 15;
/** A PM's prompt finds the relay idle, with its databases closed. */
const IDLE_MS = 300;

function withEmptyHook() {
  const sandbox = createSandbox();
  const command = `'${process.execPath}' '${sandbox.write('empty.cjs', '')}'`;
  const hooks = { UserPromptSubmit: [{ hooks: [{ type: 'command', command }] }] };
  sandbox.write(join(sandbox.claude, 'settings.json'), JSON.stringify({ hooks }));
  return sandbox;
}

/** Each client's turns, by the kind of prompt. Every round is a new conversation, and another client goes first. */
async function takeTurns(users) {
  const clients = await Promise.all(users.map((user) => startConversation(user)));
  const turns = clients.map(() => ({}));
  for (let round = 0; round < ROUNDS; round++) {
    const prompts = [
      ['', '/clear'],
      ['', '你好'],
      ['Outside any project', UNSEEN.others[round]],
      ['Kick-off', UNSEEN.kickOffs[round]],
      ['Work prompt in a project', UNSEEN.work[round % UNSEEN.work.length]],
    ];
    for (const [kind, prompt] of prompts) {
      if (kind) await sleep(IDLE_MS);
      for (const place of clients.keys()) {
        const at = (place + round) % clients.length;
        const { ms, hooks } = await clients[at].say(prompt);
        if (hooks.some(({ outcome }) => outcome !== 'success')) throw new Error(JSON.stringify(hooks));
        const said = hooks.find(({ hook_event }) => hook_event === 'UserPromptSubmit')?.output;
        if (kind) (turns[at][kind] ??= []).push({ ms, said: said && JSON.stringify(JSON.parse(said)) });
        await sleep(PAUSE_MS);
      }
    }
  }
  await Promise.all(clients.map((client) => client.end()));
  return turns;
}

/** Each runtime meets an app that has just started, and that no other relay has put the same prompts to. */
async function rowsFor(library) {
  const measure = async (app, runtime) => {
    const users = [createSandbox(), withEmptyHook(), await userOf(library, runtime)];
    const [bare, empty, relay] = await takeTurns(users);
    return Object.keys(bare).map((prompt) => {
      const added = (turns) => turns[prompt].map(({ ms }, at) => ms - bare[prompt][at].ms);
      const unit = median(added(empty));
      const shown = (ms) => `${ms.toFixed(1)} (${(ms / unit).toFixed(2)}×)`;
      const count = (word) => relay[prompt].filter(({ said }) => said?.includes(word)).length;
      return {
        prompt,
        app,
        'relay on': runtime,
        'empty hook adds, ms': unit.toFixed(1),
        'median adds, ms': shown(median(added(relay))),
        'p95 adds, ms': shown(quantile(added(relay), 0.95)),
        'answered (says 语义)': `${count('auto-injected')} (${count('语义+')}) of ${ROUNDS}`,
      };
    });
  };
  const rows = [];
  for (const runtime of RUNTIMES) {
    forgetConversations(library);
    rows.push(...(await withApp(library, () => measure('running', runtime))));
    forgetConversations(library);
    rows.push(...(await measure('closed', runtime)));
  }
  return rows;
}

export async function clientSpeed() {
  const library = libraryOf(10_000);
  await index(library);
  return rowsFor(library);
}

export const clientSpeedAtScale = async () => rowsFor(await hugeLibrary());

const TOOL_CALLS = {
  search_lessons: (run) => ({ query: UNSEEN.work[run] }),
  get_briefing: () => ({ line: '知识教案' }),
  get_skeleton: () => ({}),
  create_base: () => ({}),
  start_project: () => ({}),
  // Last, because the app then goes on to embed it.
  record_lesson: (run) => ({ title: `计时${run}`, happened: UNSEEN.work[run], next: '下次先核对' }),
};

/** From the model's call to the request that holds its result, with a PM who agrees at once. */
export async function toolSpeed() {
  const library = libraryOf(10_000);
  const made = join(library.user, 'made');
  const registry = library.write('made.csv', readFileSync(REGISTRY));
  library.write('made/lessons/.keep', '');
  library.reconfigure({
    registry,
    lessonFolders: [join(made, 'lessons'), library.folder],
    customersFolder: made,
  });
  const timeAll = async (prefix) => {
    const claude = await startConversation(await userOf(library));
    claude.pm.agrees = true;
    const times = {};
    for (let run = 0; run < TOOL_RUNS; run++) {
      await claude.say('/clear');
      await claude.say(`我做法律教案，甲方是 ${prefix}${'ABCDE'[run]}Co`);
      for (const [name, input] of Object.entries(TOOL_CALLS)) {
        const { toolMs, result, isError } = await claude.call(name, input(run));
        if (isError) throw new Error(result);
        (times[name] ??= []).push(toolMs);
      }
    }
    await claude.end();
    return times;
  };
  try {
    await index(library);
    const [running, closed] = [await withApp(library, () => timeAll('Open')), await timeAll('Shut')];
    return Object.keys(TOOL_CALLS).map((tool) => ({
      tool,
      'app running, ms': Math.round(median(running[tool])),
      'app closed, ms': Math.round(median(closed[tool])),
    }));
  } finally {
    rmSync(made, { recursive: true });
  }
}
