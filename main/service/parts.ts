import { EventEmitter } from 'node:events';
import { Bases } from '../bases/bases.ts';
import { Suggestions } from '../bases/suggestions.ts';
import { History } from '../briefing/history.ts';
import { PromptReader, type Context } from '../briefing/reader.ts';
import { NameHistory } from '../customers/name-history.ts';
import { RegistryEditor } from '../customers/edits/editor.ts';
import { Decisions } from '../lessons/decisions.ts';
import { LessonLibrary } from '../lessons/library.ts';
import { Marks } from '../lessons/marks.ts';
import { log } from '../platform/log.ts';
import { Problem } from '../platform/problem.ts';
import type { Settings } from '../settings/schema.ts';
import type { Templates } from '../workspace/templates.ts';
import { BaseJobs } from './base-jobs.ts';
import { TeamLink } from './team-link.ts';

/** What has changed, so that the window knows what to ask for again. */
export type Topic = 'status' | 'lessons' | 'briefings' | 'customers' | 'bases' | 'settings';

export interface PartsOptions {
  storedFeishuSecret?: () => string | undefined;
}

/** Everything that the API works with, wired once. */
export class Parts {
  readonly events = new EventEmitter<{ changed: [Topic]; reconfigured: [] }>();
  readonly reader: PromptReader;
  readonly library: LessonLibrary;
  readonly history: History;
  readonly marks: Marks;
  readonly decisions: Decisions;
  readonly names: NameHistory;
  readonly registry: RegistryEditor;
  readonly suggestions: Suggestions;
  readonly bases: Bases;
  readonly baseJobs: BaseJobs;
  readonly team: TeamLink;
  /** The first pass over the lessons under the present settings. */
  warmedUp: Promise<unknown> | undefined;

  constructor(
    readonly home: string,
    options: PartsOptions = {},
  ) {
    this.reader = new PromptReader(home);
    this.library = new LessonLibrary(home, (topic) => this.changed(topic));
    this.history = new History(home);
    this.marks = new Marks(home);
    this.decisions = new Decisions(home);
    this.names = new NameHistory(home);
    this.registry = new RegistryEditor(home);
    this.suggestions = new Suggestions(home);
    this.bases = new Bases(home, this.registry, {
      feishuSecret: () => process.env.ECC_INTENT_FEISHU_SECRET || options.storedFeishuSecret?.(),
    });
    this.team = new TeamLink(this);
    this.baseJobs = new BaseJobs(this.bases, () => this.changed('bases'));
  }

  changed(...topics: Topic[]): void {
    for (const topic of topics) this.events.emit('changed', topic);
  }

  /** The settings, rules and customers as they are now. */
  async context(): Promise<Context> {
    return this.follow(await this.reader.context());
  }

  /** Lets the customers' names and the library follow a context that has just been read. */
  private async follow(context: Context): Promise<Context> {
    const { settings, rules, directory, hasRegistry } = context;
    // Until this succeeds the index counts as behind the registry, and withholds what it cannot be sure of.
    if (hasRegistry)
      await this.names
        .follow(directory)
        .catch((error: unknown) => log(this.home, 'could not note the names', error));
    if (this.library.configure(settings, rules, directory.fingerprint)) {
      this.warmedUp = undefined;
      this.events.emit('reconfigured');
    }
    return context;
  }

  /** Settings to act on. The last good ones will not do: they might name the wrong registry or folder. */
  async settings(): Promise<Settings> {
    const { settings, problems } = await this.context();
    if (problems.settings) throw new Problem(problems.settings);
    return settings;
  }

  async templates(): Promise<Templates> {
    const { Templates } = await import('../workspace/templates.ts');
    return new Templates(this.home, (await this.context()).settings.team);
  }

  /** Settles once the lessons can be searched as well as they quickly can. */
  async lessonsReady(context?: Context): Promise<void> {
    const { team } = (await (context ? this.follow(context) : this.context())).settings;
    await Promise.all([(this.warmedUp ??= this.library.update('quick')), this.team.sync(team)]);
  }

  /** Settles once the team has what this PM has just decided, and the index follows it. */
  async followDecisions(): Promise<void> {
    await this.library.updateKeywords();
    await this.team.sync((await this.context()).settings.team);
  }

  close(): void {
    this.baseJobs.cancelAll();
    this.library.close();
    this.history.close();
  }
}
