import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { ensureClaudeCode } from '../../scripts/tools/claude-code.ts';
import { environmentWith } from './environment.ts';

const usage = { input_tokens: 1, output_tokens: 1 };
const REPLY = [
  {
    type: 'message_start',
    message: { id: 'msg_1', type: 'message', role: 'assistant', model: 'stand-in', content: [], usage },
  },
  { type: 'content_block_start', index: 0, content_block: { type: 'text', text: '' } },
  { type: 'content_block_delta', index: 0, delta: { type: 'text_delta', text: '好的' } },
  { type: 'content_block_stop', index: 0 },
  { type: 'message_delta', delta: { stop_reason: 'end_turn' }, usage },
  { type: 'message_stop' },
];

async function startStandIn(requests) {
  const server = createServer((request, response) => {
    if (request.method !== 'POST' || request.url.split('?')[0] !== '/v1/messages') {
      return void response.writeHead(404).end();
    }
    void json(request).then((body) => {
      requests.push(body);
      response.writeHead(200, { 'content-type': 'text/event-stream' });
      response.end(REPLY.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(''));
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server;
}

/** Built from nothing. ECC_INTENT_HOME is left out on purpose: the registration has to carry it. */
function environment(sandbox, standIn) {
  const temporary = join(sandbox.root, 'tmp');
  mkdirSync(temporary, { recursive: true });
  return {
    ...environmentWith({}),
    HOME: sandbox.user,
    USERPROFILE: sandbox.user,
    CLAUDE_CONFIG_DIR: sandbox.claude,
    TMPDIR: temporary,
    TEMP: temporary,
    ANTHROPIC_API_KEY: 'not-a-key',
    ANTHROPIC_BASE_URL: standIn,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    // A request for any other host ends at the stand-in too, which hangs up.
    HTTPS_PROXY: standIn,
    NO_PROXY: '127.0.0.1',
  };
}

const textsIn = (value) =>
  typeof value === 'string' ? [value] : Object.values(value ?? {}).flatMap(textsIn);

/**
 * Runs the real client as the sandbox's user, against a loopback stand-in for its API.
 * Returns the text that it `sent` to the model and what it `printed`.
 */
export async function runClaude(sandbox, args, { env = {}, cwd = sandbox.user } = {}) {
  const client = await ensureClaudeCode();
  const requests = [];
  const server = await startStandIn(requests);
  try {
    const standIn = `http://127.0.0.1:${server.address().port}`;
    const running = promisify(execFile)(client, args, {
      cwd,
      timeout: 45_000,
      env: { ...environment(sandbox, standIn), ...env },
    });
    running.child.stdin.end();
    const printed = (await running).stdout;
    return { sent: textsIn(requests.map(({ system, messages }) => [system, messages])).join('\n'), printed };
  } finally {
    server.closeAllConnections();
    server.close();
  }
}

/** The text that the real client sends to the model for `prompt`; empty if the prompt was blocked. */
export async function askClaude(sandbox, prompt, { args = [], ...options } = {}) {
  return (await runClaude(sandbox, ['-p', prompt, ...args], options)).sent;
}
