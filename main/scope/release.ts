// The only rule for what may leave. Briefings, reminders, tools, `search` and project files all pass through here.
import { join, relative } from 'node:path';
import type { CustomerDirectory } from '../customers/directory.ts';
import { nameKey } from '../customers/name-finder.ts';
import { matchIdentities, NameHistory, type Identity } from '../customers/name-history.ts';
import { foldersOf } from '../lessons/folders.ts';
import type { LessonIndex } from '../lessons/index/database.ts';
import { basisOf } from '../lessons/index/read.ts';
import { isTeam, type Lesson, type Passage } from '../lessons/lesson.ts';
import type { Settings } from '../settings/schema.ts';
import { masked } from './mask.ts';
import { isSameCustomer, type Scope } from './scope.ts';

/** What one scope may be told of a lesson or passage, masked. */
export interface Released {
  text: string;
  /** The words of `text` that teach. */
  advice: string;
  /** It is this scope's customer's. */
  isOwn: boolean;
  isSample: boolean;
  /** Null where that would give a customer away. `name` is the path below the lesson folder. */
  place: { path: string; name: string; heading: string; block: number } | null;
}

interface Known {
  home: string;
  settings: Settings;
  directory: CustomerDirectory;
}

export class Gate {
  /** The name under which the index has this scope's customer. */
  readonly customer: string | null;
  private readonly folders: string[];
  private readonly isBehindRegistry: boolean;

  constructor(
    private readonly scope: Scope,
    index: LessonIndex,
    private readonly known: Known,
  ) {
    this.folders = foldersOf(known.settings);
    this.isBehindRegistry = basisOf(index).registry !== known.directory.fingerprint;
    this.customer = this.isBehindRegistry ? indexedName(scope, index, known) : scope.customer;
  }

  /** Whether any of it may leave. */
  allows(found: Lesson | Passage): boolean {
    const isOpen = this.owns(found) || isTeam(found.owner) || found.teamText !== null;
    if (!isOpen || found.standing !== 'holds' || !this.folders.includes(found.source.folder)) return false;
    return !this.isBehindRegistry || !this.mayBeAnothers(found);
  }

  owns({ owner }: Lesson | Passage): boolean {
    return (
      !owner.doubt &&
      this.customer !== null &&
      owner.customers.some((name) => isSameCustomer(name, this.customer))
    );
  }

  release(found: Lesson | Passage): Released {
    if (!this.allows(found)) throw new Error('Out of scope');
    const { source, heading, block, teamText } = found;
    const mask = (text: string) => masked(text, this.known.directory);
    const isOwn = this.owns(found);
    const isWhole = isOwn || isTeam(found.owner);
    const text = mask(isWhole ? found.text : (teamText ?? ''));
    const name = mask(relative(source.folder, source.path));
    const place = { path: join(source.folder, name), name, heading: mask(heading), block };
    return {
      text,
      advice: isWhole && 'advice' in found ? mask(found.advice) : text,
      isOwn,
      isSample: source.isSample,
      place: isOwn || !found.hasPrivatePlace ? place : null,
    };
  }

  /** The registry has changed since indexing, so a name in it may not have been looked for. */
  private mayBeAnothers(found: Lesson | Passage): boolean {
    const { source, heading, text, owner } = found;
    if (owner.evidence === 'decision' || owner.evidence === 'frontMatter') return false;
    const words = [
      source.path,
      source.title,
      heading,
      this.owns(found) ? text : (found.teamText ?? text),
    ].join('\n');
    const mentions = this.known.directory.mentionsIn(words);
    return mentions.some(
      ({ customer }) => !customer || !isSameCustomer(customer.customer, this.scope.customer),
    );
  }
}

/** A customer keeps its lessons through a rename, and a name that has been reused has none. */
function indexedName({ customer }: Scope, index: LessonIndex, { home, directory }: Known): string | null {
  if (!customer) return null;
  const indexed = JSON.parse(index.fact('identities') ?? '[]') as Identity[];
  const row = directory.byName(customer);
  const today = row && matchIdentities(new NameHistory(home).read().customers, directory.customers).get(row);
  const identity = today && indexed.find(({ id }) => id === today.id);
  if (identity) return identity.name;
  return indexed.some(({ names }) => names.map(nameKey).includes(nameKey(customer))) ? null : customer;
}

/** The base token that may be sent within a scope. */
export function tokenFor({ customer }: Scope, directory: CustomerDirectory): string | null {
  return (customer && directory.byName(customer)?.baseToken) || null;
}
