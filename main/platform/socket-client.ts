import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Words } from './problem.ts';

/** One line of JSON each way, then the connection closes. */
export interface Request {
  method: string;
  input: unknown;
}
export type Reply<Result = unknown> = { result: Result } | { problem: Words };

/** Holds the running app's process id and, on the next line, the address of its socket. */
export const addressFile = (home: string) => join(home, 'address');

function runningAddress(home: string): string | undefined {
  try {
    const [pid, address] = readFileSync(addressFile(home), 'utf8').split('\n');
    // Signal 0 only asks whether the process exists and is ours. After a crash, someone else could hold the name.
    process.kill(Number(pid), 0);
    return address;
  } catch {
    return undefined;
  }
}

/** Asks the running app. Undefined if there is none, or if it gives no whole answer within `patienceMs`. */
export function askApp<Result>(
  home: string,
  request: Request,
  patienceMs: number,
): Promise<Reply<Result> | undefined> {
  const address = runningAddress(home);
  return new Promise((resolve) => {
    if (!address) return resolve(undefined);
    const chunks: Buffer[] = [];
    const socket = process.getBuiltinModule('node:net').connect(address);
    const finish = (reply?: Reply<Result>) => {
      clearTimeout(timer);
      resolve(reply);
    };
    const timer = setTimeout(() => socket.destroy(), patienceMs);
    socket.on('error', () => finish()).on('close', () => finish());
    socket.on('data', (chunk: Buffer) => {
      chunks.push(chunk);
      if (chunk.at(-1) === 0x0a) finish(JSON.parse(Buffer.concat(chunks).toString()) as Reply<Result>);
    });
    socket.write(`${JSON.stringify(request)}\n`);
  });
}
