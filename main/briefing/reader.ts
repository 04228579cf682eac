import type { CustomerDirectory } from '../customers/directory.ts';
import { RegistryFile } from '../customers/registry-file.ts';
import { detectIntent } from '../intent/detect.ts';
import type { Intent } from '../intent/intent.ts';
import { ownWords } from '../intent/prompt.ts';
import type { Line, Rules } from '../intent/rules-schema.ts';
import { RulesFile } from '../intent/rules.ts';
import { explain, type Words } from '../platform/problem.ts';
import type { Settings } from '../settings/schema.ts';
import { SettingsFile } from '../settings/settings.ts';
import { Corrections } from './corrections.ts';

/** The files that a briefing depends on, as they are now. */
export interface Context {
  home: string;
  settings: Settings;
  rules: Rules;
  directory: CustomerDirectory;
  /** Where a file is broken, its last good copy is in use. */
  problems: Partial<Record<'settings' | 'unknownSettings' | 'rules' | 'registry' | 'corrections', Words>>;
}

export interface Reading extends Context {
  prompt: string;
  intent: Intent;
  isCorrected: boolean;
  /** Absent unless the prompt is a kick-off. */
  line: Line | undefined;
}

export type KickOff = Reading & { line: Line };

export const isKickOff = (reading: Reading): reading is KickOff => reading.line !== undefined;

/** The first half of the pipeline, prompt → intent → customer. Most prompts need nothing more. */
export class PromptReader {
  readonly corrections: Corrections;
  private readonly settings: SettingsFile;
  private readonly rules: RulesFile;
  private readonly registry: RegistryFile;

  constructor(private readonly home: string) {
    this.corrections = new Corrections(home);
    this.settings = new SettingsFile(home);
    this.rules = new RulesFile(home);
    this.registry = new RegistryFile(home);
  }

  async context(): Promise<Context> {
    const { settings, problem: inSettings, doubt } = await this.settings.read();
    const { rules, problem: inRules } = await this.rules.read();
    const { directory, problem: inRegistry } = await this.registry.read(settings);
    const problems = { settings: inSettings, unknownSettings: doubt, rules: inRules, registry: inRegistry };
    return { home: this.home, settings, rules, directory, problems };
  }

  read(typed: string, context: Context): Reading {
    const { rules, directory } = context;
    const problems = { ...context.problems };
    const prompt = ownWords(typed);
    let corrected: Intent | undefined;
    try {
      corrected = this.corrections.intentOf(prompt, rules, directory);
    } catch (error) {
      problems.corrections = explain(error);
    }
    const intent = corrected ?? detectIntent(typed, rules, directory);
    const line = rules.lines.find(({ category }) => category === intent.category);
    return { ...context, problems, prompt, intent, isCorrected: corrected !== undefined, line };
  }
}
