import { fork, type ChildProcess } from 'node:child_process';
import { constants, setPriority } from 'node:os';
import { Problem, type Words } from '../../platform/problem.ts';
import { bundlePath } from '../../platform/program.ts';
import type { SyncRequest, SyncResult } from './sync.ts';
import type { IndexerMessage, IndexerRequest } from './worker.ts';

/** For one file, or for listing a folder. */
const TIMEOUT_MS = 120_000;
const MEMORY_MB = 1536;
/** An edit often follows another, and starting takes longer than a pass. */
const IDLE_MS = 10_000;

const TOO_HARD: Words = {
  zh: `读取它超过了 ${TIMEOUT_MS / 1000} 秒或 ${MEMORY_MB} MB 内存的上限。请把它拆小，或另存一份再试。`,
  en: `Reading it went over the limit of ${TIMEOUT_MS / 1000} s or ${MEMORY_MB} MB of memory. Split it, or save it afresh.`,
};
const ENDED: Words = { zh: '索引进程意外退出', en: "The indexer's process ended unexpectedly" };

const errorOf = ({ problem, isCorruption }: { problem: Words; isCorruption: boolean }) =>
  isCorruption ? new Error('The index is corrupt') : new Problem(problem);

export interface SyncProgress {
  done: number;
  total: number;
}

/** Runs each pass over the lesson folders in a child process, and passes over a file that ends that process. */
export class Indexer {
  progress: SyncProgress | undefined;
  private child: ChildProcess | undefined;
  private idleTimer: NodeJS.Timeout | undefined;
  private isClosed = false;

  constructor(private readonly onProgress: () => void) {}

  /** Throws if the index is damaged. A large one takes seconds to read, so this has a process of its own. */
  static async verify(home: string): Promise<void> {
    const checker = new Indexer(() => undefined);
    const outcome = await checker.run({ home, verify: true });
    checker.close();
    if (!('result' in outcome)) throw 'problem' in outcome ? errorOf(outcome) : new Problem(ENDED);
  }

  /** One at a time. */
  async sync(request: Omit<SyncRequest, 'fatal' | 'suspects'>): Promise<SyncResult> {
    clearTimeout(this.idleTimer);
    const fatal: SyncRequest['fatal'] = {};
    // The process may have been ended from outside, so a file is blamed only when it happens twice.
    const suspects = new Set<string>();
    try {
      while (!this.isClosed) {
        const outcome = await this.run({ ...request, fatal, suspects: [...suspects] });
        if ('result' in outcome) return outcome.result;
        if ('problem' in outcome) throw errorOf(outcome);
        const { reading } = outcome;
        if (suspects.has(reading) && (reading === '' || reading in fatal)) break;
        if (suspects.has(reading)) fatal[reading] = TOO_HARD;
        suspects.add(reading);
      }
      throw new Problem(ENDED);
    } finally {
      this.progress = undefined;
      this.idleTimer = setTimeout(() => this.stop(), IDLE_MS).unref();
    }
  }

  close(): void {
    this.isClosed = true;
    this.stop();
  }

  private stop(): void {
    this.child?.kill('SIGKILL');
    this.child = undefined;
  }

  /** The pass's last message or, if the process ended, the file that it was reading. */
  private run(request: IndexerRequest): Promise<Exclude<IndexerMessage, SyncProgress>> {
    const child = this.child?.connected ? this.child : (this.child = start());
    return new Promise((resolve) => {
      let reading = '';
      const watchdog = setTimeout(() => child.kill('SIGKILL'), TIMEOUT_MS);
      const finish = (outcome: Parameters<typeof resolve>[0]) => {
        clearTimeout(watchdog);
        child.off('message', receive).off('exit', ended).off('error', ended);
        resolve(outcome);
      };
      const ended = () => {
        this.stop();
        finish({ reading });
      };
      const receive = (message: IndexerMessage) => {
        watchdog.refresh();
        if ('reading' in message) ({ reading } = message);
        else if (!('done' in message)) finish(message);
        else {
          this.progress = message;
          this.onProgress();
        }
      };
      child.on('message', receive).on('exit', ended).on('error', ended).send(request);
    });
  }
}

function start(): ChildProcess {
  const child = fork(bundlePath('indexer.cjs'), {
    env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
    // Parsers make many short-lived objects, which a larger young space collects less often.
    execArgv: [`--max-old-space-size=${MEMORY_MB}`, '--max-semi-space-size=64'],
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  if (child.pid) setPriority(child.pid, constants.priority.PRIORITY_BELOW_NORMAL);
  // Between passes nobody listens, and an error without a listener would end the app.
  return child.on('error', () => undefined);
}
