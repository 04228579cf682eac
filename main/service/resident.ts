import { statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { LibraryWatch } from '../lessons/watch.ts';
import { lockPath, tryLock } from '../platform/lock.ts';
import { log } from '../platform/log.ts';
import { Problem } from '../platform/problem.ts';
import { Rerun } from '../platform/rerun.ts';
import { FolderWatcher } from '../platform/watcher.ts';
import { within } from '../platform/within.ts';
import { API } from './api/index.ts';
import { dispatch } from './api/method.ts';
import { Parts, type PartsOptions } from './parts.ts';
import { updateProjects } from './project-upkeep.ts';
import { rehearse } from './rehearsal.ts';
import { listen, type Answer } from './socket-server.ts';

const TICK_MS = 2000;
/** How long the first requests may wait for a library that is being indexed for the first time. */
const WARM_UP_PATIENCE_MS = 5000;

export interface Resident {
  parts: Parts;
  /** Settles once the model is fetched and every passage embedded, or that has failed. */
  complete: Promise<void>;
  /** Settles if the service has stopped by itself, because its data folder was deleted. */
  lost: Promise<Problem>;
  stop(): void;
}

/** Starts the long-running service, behind the tray or as `ecc-intent serve`. */
export async function startResident(home: string, options: PartsOptions = {}): Promise<Resident> {
  const unlock = tryLock(home, 'instance');
  if (!unlock) {
    throw new Problem({
      zh: `立项助手已在运行（数据文件夹 ${home}）。请先退出它，或设置另一个 ECC_INTENT_HOME。`,
      en: `ECC Intent is already running for ${home}. Quit it first, or set another ECC_INTENT_HOME.`,
    });
  }
  const lockFile = () => statSync(lockPath(home, 'instance'), { throwIfNoEntry: false })?.ino;
  const heldLock = lockFile();
  const parts = new Parts(home, options);
  const failed = (what: string) => (error: unknown) => log(home, `${what} failed`, error);
  const lessons = new LibraryWatch(parts.library);
  let complete = Promise.resolve();
  parts.events.on('reconfigured', () => {
    const warm = parts.library.update('quick');
    parts.warmedUp = within(WARM_UP_PATIENCE_MS, warm);
    complete = lessons.restart(warm).catch(failed('indexing'));
  });
  await parts.context();
  const stopper = new AbortController();
  void complete.then(() => rehearse(parts, stopper.signal)).catch(failed('the rehearsal'));
  const answer: Answer = ({ method, input }) => dispatch(API, parts, method, input);
  let listener = await listen(home, answer);

  // Other processes change these too: the CLI, the hook on its own, an editor, Excel.
  let registry = '';
  const dataFiles = new FolderWatcher(() => changedOutside('settings', 'bases', 'customers'), {
    matters: (name) => name.endsWith('.json'),
  });
  const registryFolder = new FolderWatcher(() => changedOutside('customers', 'bases'), {
    matters: (name) => name.toLowerCase() === basename(registry).toLowerCase(),
  });
  const changedOutside: Parts['changed'] = (...topics) => {
    parts.changed(...topics);
    tick();
  };

  const upkeep = new Rerun(async () => {
    if (!listener.isReachable()) {
      listener.stop();
      listener = await listen(home, answer);
    }
    const { settings, problems } = await parts.context();
    if (stopper.signal.aborted) return;
    registry = settings.registry;
    dataFiles.watch([home]);
    if (!problems.registry && registryFolder.watch([dirname(registry)])) parts.changed('customers');
    if (!problems.settings && (await parts.registry.flush(settings)) > 0) parts.changed('customers');
    void updateProjects(parts).catch(failed('updating the projects'));
    void parts.team.tick(settings.team).catch(failed('the exchange with the team'));
    await lessons.tick();
  });
  const stop = () => {
    if (stopper.signal.aborted) return;
    stopper.abort();
    clearInterval(timer);
    for (const closable of [dataFiles, registryFolder, lessons, parts]) closable.close();
    listener.stop();
    unlock();
    if (lockFile() === heldLock) log(home, 'stopped');
  };
  let giveUp: (problem: Problem) => void;
  const lost = new Promise<Problem>((resolve) => (giveUp = resolve));
  const tick = () => {
    if (lockFile() === heldLock) return void upkeep.request().catch(failed('upkeep'));
    // Its lock no longer keeps a second app out, and what it wrote to its open databases would be lost.
    stop();
    giveUp(deleted(home));
  };
  const timer = setInterval(tick, TICK_MS);
  tick();
  void recover(parts).catch(failed('recovery'));
  log(home, 'started');
  return { parts, complete, lost, stop };
}

const deleted = (home: string) =>
  new Problem({
    zh: `数据文件夹 ${home} 被删除或移走了，立项助手已停止。请重新启动它。`,
    en: `The data folder ${home} was deleted or moved, so ECC Intent has stopped. Start it again.`,
  });

async function recover(parts: Parts): Promise<void> {
  const settings = await parts.settings();
  if ((await parts.bases.recover(settings)).length > 0) parts.changed('bases', 'customers');
  parts.history.dropOlderThan(settings.historyDays);
}
