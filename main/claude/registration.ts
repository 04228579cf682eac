import { existsSync, realpathSync } from 'node:fs';
import { join, resolve } from 'node:path';
import * as v from 'valibot';
import { claudeFolder } from '../platform/home.ts';
import { explain, type Words } from '../platform/problem.ts';
import { StoredFile } from '../platform/stored-file.ts';
import { ourEntries, readHooksFile, type Entry, type HooksFile } from './hooks-file.ts';
import { hasPlugin, pluginFolder, pluginHooksPath } from './plugin.ts';

/** Where the hook is registered: the plugin's folder, or a settings file. */
export interface Registration {
  kind: 'plugin' | 'user' | 'project';
  path: string;
}

/** A place that can hold a registration, as it is now. It has a `file` or, if unreadable, a `problem`. */
export interface Place extends Registration {
  file?: HooksFile;
  problem?: Words;
  entries: Entry[];
}

const ProjectsSchema = v.object({
  version: v.optional(v.literal(1), 1),
  projects: v.optional(v.array(v.string()), []),
});

/** The projects that `install` has registered in, so that they can be repaired and undone from anywhere. */
export const projectsFile = (home: string) => new StoredFile(home, 'registration.json', ProjectsSchema);

export const userSettingsPath = () => join(claudeFolder(), 'settings.json');
export const projectSettingsPath = (project: string, name = 'settings.json') =>
  resolve(project, '.claude', name);

function inspect(place: Registration): Place {
  try {
    const file = readHooksFile(place.kind === 'plugin' ? pluginHooksPath() : place.path);
    return { ...place, file, entries: ourEntries(file.content) };
  } catch (error) {
    return { ...place, problem: explain(error), entries: [] };
  }
}

/** The user's places and those of `projects` that exist, from the lowest precedence to the highest. */
export function findPlaces(projects: string[]): Place[] {
  const settings: Registration[] = [
    { kind: 'user', path: userSettingsPath() },
    ...projects.flatMap((project): Registration[] => [
      { kind: 'project', path: projectSettingsPath(project) },
      { kind: 'project', path: projectSettingsPath(project, 'settings.local.json') },
    ]),
  ];
  const existing = settings.filter(({ path }) => existsSync(path));
  // In the user's own folder, the project's settings are the user's.
  const real = existing.map(({ path }) => realpathSync(path));
  const distinct = existing.filter(({ path }, at) => real.indexOf(realpathSync(path)) === at);
  const plugin: Registration[] = hasPlugin() ? [{ kind: 'plugin', path: pluginFolder() }] : [];
  return [...plugin, ...distinct].map(inspect);
}

/** Everywhere that the hook is registered: for the user, for `cwd`, and for projects registered before. */
export function registration(home: string, cwd: string): Registration[] {
  return findPlaces([cwd, ...projectsFile(home).read().projects])
    .filter(({ entries }) => entries.length)
    .map(({ kind, path }) => ({ kind, path }));
}
