import type { CustomerDirectory } from '../customers/directory.ts';
import { RegistryFile } from '../customers/registry-file.ts';
import { hear } from '../intent/detect.ts';
import { NOTHING_STATED, type Heard } from '../intent/intent.ts';
import { ownWords } from '../intent/prompt.ts';
import type { Rules } from '../intent/rules-schema.ts';
import { RulesFile } from '../intent/rules.ts';
import { explain, type Words } from '../platform/problem.ts';
import { ProjectFolders } from '../scope/project-folder.ts';
import { resolveScope, standingScope, type Scope } from '../scope/scope.ts';
import type { Settings } from '../settings/schema.ts';
import { SettingsFile } from '../settings/settings.ts';
import { isOnDeadShare } from '../settings/team-settings.ts';
import { scopeOf, withNameToday, type Conversation } from './conversation.ts';
import { Corrections } from './corrections.ts';

/** The files that a briefing depends on, as they are now. */
export interface Context {
  home: string;
  settings: Settings;
  rules: Rules;
  directory: CustomerDirectory;
  /** There is a registry, or a last good copy of one. */
  hasRegistry: boolean;
  /** Where a file is broken, its last good copy is in use. */
  problems: Partial<
    Record<'settings' | 'team' | 'unknownSettings' | 'rules' | 'registry' | 'corrections', Words>
  >;
}

export interface Reading extends Heard {
  /** The PM's own words. */
  prompt: string;
  isCorrected: boolean;
  /** Why corrections could not be applied. */
  problem?: Words;
}

/** The first half of the pipeline, prompt → intent → scope. Most prompts need nothing more. */
export class PromptReader {
  readonly corrections: Corrections;
  readonly folders: ProjectFolders;
  /** The context that was last read, for whoever asked. */
  latest: Context | undefined;
  private readonly settings: SettingsFile;
  private readonly rules: RulesFile;
  private readonly registry: RegistryFile;

  constructor(private readonly home: string) {
    this.corrections = new Corrections(home);
    this.folders = new ProjectFolders(home);
    this.settings = new SettingsFile(home);
    this.rules = new RulesFile(home);
    this.registry = new RegistryFile(home);
  }

  async context(): Promise<Context> {
    const { settings, problem: inSettings, teamProblem, doubt } = await this.settings.read();
    const { rules, problem: inRules } = await this.rules.read(settings.team);
    const timeoutMs = isOnDeadShare(settings, settings.registry) ? 0 : undefined;
    const { directory, cause, problem: inRegistry } = await this.registry.read(settings, timeoutMs);
    const hasRegistry = cause === undefined || directory.customers.length > 0;
    const problems = {
      settings: inSettings,
      team: teamProblem,
      unknownSettings: doubt,
      rules: inRules,
      registry: inRegistry,
    };
    return (this.latest = { home: this.home, settings, rules, directory, hasRegistry, problems });
  }

  read(typed: string, { rules, directory }: Context): Reading {
    const prompt = ownWords(typed);
    let problem: Words | undefined;
    try {
      const intent = this.corrections.intentOf(prompt, rules, directory);
      if (intent) return { prompt, intent, mentioned: [], stated: NOTHING_STATED, isCorrected: true };
    } catch (error) {
      problem = explain(error);
    }
    return { ...hear(typed, rules, directory), prompt, isCorrected: false, problem };
  }

  /** The scope of a request from `cwd`, in a conversation, after what its prompt says. */
  async scopeOf(
    cwd: string,
    conversation: Conversation,
    context: Context,
    reading?: Reading,
  ): Promise<Scope> {
    const { directory } = context;
    const found = await this.folders.projectAt(cwd, directory);
    const folder = found && { category: found.category, domain: found.domain, customer: found.customer };
    const remembered = scopeOf(await withNameToday(conversation, context));
    if (!reading) return standingScope(folder, remembered);
    const isBareName =
      reading.stated.customer !== null &&
      directory.holdersOf(reading.prompt.replace(/[。.!！]$/, '')).length > 0;
    return resolveScope({
      folder,
      remembered,
      earlier: conversation.earlier,
      heard: reading,
      isBareName,
      directory,
    });
  }
}
