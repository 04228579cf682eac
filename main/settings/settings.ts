import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import * as v from 'valibot';
import { EditedFile } from '../platform/edited-file.ts';
import { teamFolder } from '../platform/home.ts';
import { resolveTyped } from '../platform/paths.ts';
import type { Words } from '../platform/problem.ts';
import { validate } from '../platform/validate.ts';
import { ConfigSchema, type Config, type Settings } from './schema.ts';

const MAX_CONFIG_BYTES = 2 ** 20;

export const documentsFolder = () => join(homedir(), 'Documents', 'ECC');
export const configPath = (home: string) => join(home, 'config.json');

/** Reads `config.json` afresh whenever it has changed. While it is broken, the last good settings hold. */
export class SettingsFile {
  private readonly file: EditedFile<object>;

  constructor(private readonly home: string) {
    this.file = new EditedFile(home, 'config.json');
  }

  async read(): Promise<{ settings: Settings; problem?: Words; doubt?: Words }> {
    const path = configPath(this.home);
    const { value = {}, problem } = await this.file.read({
      path,
      maxBytes: MAX_CONFIG_BYTES,
      variant: '1',
      whenMissing: 'none',
      parse: async (bytes) => {
        const { parseTypedJson } = await import('../platform/typed-json.ts');
        const typed = parseTypedJson(bytes, path);
        validate(ConfigSchema, typed, path);
        return Object(typed) as object;
      },
    });
    return {
      settings: withDefaults(this.home, v.parse(ConfigSchema, value)),
      problem,
      doubt: doubtAbout(value, path),
    };
  }
}

/** A misspelt key would otherwise leave its setting quietly at the default. */
function doubtAbout(typed: object, path: string): Words | undefined {
  const keys = Object.keys(typed)
    .filter((key) => !(key in ConfigSchema.entries))
    .join(', ');
  if (!keys) return undefined;
  return {
    zh: `${path} 中的 ${keys}。请改正拼写，或删去。`,
    en: `${keys} in ${path}. Correct the spelling, or remove it.`,
  };
}

function withDefaults(home: string, config: Config): Settings {
  const absolute = (typed: string) => resolveTyped(home, typed);
  return {
    ...config,
    lessonFolders: config.lessonFolders?.map(absolute) ?? [teamFolder()].filter(existsSync),
    mutedFolders: config.mutedFolders.map(absolute),
    registry: absolute(config.registry ?? '~/Downloads/customer_bases.csv'),
    customersFolder: absolute(config.customersFolder ?? join(documentsFolder(), 'customers')),
    projectsFolder: absolute(config.projectsFolder ?? join(documentsFolder(), 'projects')),
  };
}
