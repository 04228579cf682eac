import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { withLock } from '../platform/lock.ts';
import { Problem, type Words } from '../platform/problem.ts';
import { cliCommand, commandLine } from './command-line.ts';
import { thisCopy } from './copy.ts';
import { EVENTS, handlerFor, isOurCommand, runsCopy, usesHomeOf, type Handler } from './hook-command.ts';
import { backupPath, ourEntries, readHooksFile, saveSettings, withHandler } from './hooks-file.ts';
import { pluginFolder, removePlugin, writePlugin } from './plugin.ts';
import { isPackaged, isPassingThrough, prepareCopy } from './prepare-copy.ts';
import { probe } from './probe.ts';
import {
  findPlaces,
  projectSettingsPath,
  projectsFile,
  userSettingsPath,
  type Place,
  type Registration,
} from './registration.ts';
import { claudeShell } from './shell.ts';

const LOCK = 'registration';

/** One thing that `install` or `uninstall` did, to tell the PM. */
export interface Change {
  path: string;
  words: Words;
}

function register(home: string, { kind, path }: Registration, handler: Handler): void {
  if (kind === 'plugin') return writePlugin(handler, commandLine(cliCommand(home)));
  const file = readHooksFile(path);
  const present = ourEntries(file.content).map(
    ({ event, command, nested }) => nested && `${event} ${command}`,
  );
  const wanted = Object.keys(EVENTS).map((event) => `${event} ${handler.command}`);
  const current = present.length === wanted.length && wanted.every((entry) => present.includes(entry));
  if (!current) saveSettings(path, withHandler(file, handler));
}

function unregister({ kind, path, file, entries }: Place): Change[] {
  if (kind === 'plugin') removePlugin();
  else if (file && entries.length) saveSettings(path, withHandler(file));
  else return [];
  return [{ path, words: { zh: `已从 ${path} 移除钩子。`, en: `Removed the hook from ${path}.` } }];
}

function registered({ kind, path }: Registration): Change {
  const backup = kind !== 'plugin' && existsSync(backupPath(path)) ? backupPath(path) : '';
  return {
    path,
    words: {
      zh: `钩子已注册到 ${path}，下次启动 Claude Code 时生效。${backup && `原文件备份在 ${backup}。`}`,
      en: `Registered the hook in ${path}. It works from Claude Code's next start.${backup && ` The earlier file is kept as ${backup}.`}`,
    },
  };
}

/** Registers the hook, as a plugin unless `settings` is given, and removes any registration that would double it. */
export function install(
  home: string,
  { settings, cwd }: { settings?: 'user' | 'project'; cwd: string },
): Promise<Change[]> {
  const paths = { plugin: pluginFolder(), user: userSettingsPath(), project: projectSettingsPath(cwd) };
  const kind = settings ?? 'plugin';
  const target: Registration = { kind, path: paths[kind] };
  return withLock(home, LOCK, async () => {
    const handler = handlerFor(claudeShell(), await prepareCopy(home));
    // Separate projects may each have their own registration; one for the user covers them all.
    const others = kind === 'project' ? [] : projectsFile(home).read().projects;
    register(home, target, handler);
    const doubles = findPlaces([cwd, ...others]).filter(
      ({ path }) => realpathSync(path) !== realpathSync(target.path),
    );
    const removed = doubles.flatMap(unregister);
    await projectsFile(home).update((record) => {
      record.projects = kind === 'project' ? [...new Set([...record.projects, resolve(cwd)])] : [];
    });
    return [registered(target), ...removed];
  });
}

/** Removes every registration, and none of the PM's data. No changes means that there was none. */
export function uninstall(home: string, cwd: string): Promise<Change[]> {
  return withLock(home, LOCK, async () => {
    const places = findPlaces([cwd, ...projectsFile(home).read().projects]);
    const changes = places.flatMap(unregister);
    for (const { kind, path, problem } of places) {
      if (problem && kind !== 'plugin' && isOurCommand(readFileSync(path, 'utf8')))
        throw new Problem(problem);
    }
    await projectsFile(home).update((record) => void (record.projects = []));
    return changes;
  });
}

/** The installed app takes over from an older or moved one; any other copy only replaces what is broken. */
async function mayRewrite(home: string, { entries: [entry] }: Place): Promise<boolean> {
  const copy = thisCopy(home);
  if (!entry || !usesHomeOf(entry, copy)) return false;
  return runsCopy(entry, copy) || isPackaged() || (await probe(entry, home)) === undefined;
}

/** Brings existing registrations up to date after the app has moved or been upgraded. It never adds one. */
export async function repairRegistration(home: string): Promise<void> {
  if (isPassingThrough()) return;
  await withLock(home, LOCK, async () => {
    const ours: Place[] = [];
    for (const place of findPlaces(projectsFile(home).read().projects)) {
      if (await mayRewrite(home, place)) ours.push(place);
    }
    if (!ours.length && !isPackaged()) return;
    const handler = handlerFor(claudeShell(), await prepareCopy(home));
    for (const place of ours) register(home, place, handler);
  });
}
