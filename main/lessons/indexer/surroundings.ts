import { nameKey } from '../../customers/name-finder.ts';
import type { Identity } from '../../customers/name-history.ts';
import type { Rules } from '../../intent/rules-schema.ts';
import { isInside } from '../../platform/paths.ts';
import type { Decided, Decision } from '../decisions.ts';
import type { Ruling, Setting } from '../extract/extract.ts';
import { holdersByName, Names, type Holder } from '../extract/names.ts';
import { companiesBeside, namesInPaths, placesOf, type Place } from '../extract/places.ts';
import { isTeam, TEAM, type Owner, type Source } from '../lesson.ts';
import { isAt, type DecidedCustomer } from '../statements.ts';
import { resembles } from './anchors.ts';

const NOWHERE: Place = { labels: [], owner: TEAM, isSuperseded: false, date: null };

/** What bears on each file besides its content: the customers' names, its place, and what PMs have decided. */
export class Surroundings {
  readonly names: Names;
  private readonly places: Map<string, Place>;
  /** Outer folders first, so that the nearest decision wins, and among those on files the latest. */
  private readonly decisions: Decision[];
  /** Decisions on what is gone. They follow their files until the new name is known. */
  private readonly adrift: Decision[];

  constructor(
    files: Pick<Source, 'path' | 'folder'>[],
    private readonly identities: Identity[],
    decided: Decided,
    rules: Rules,
  ) {
    const settled = new Map(
      decided.names.map(({ name, customer }) => [name, customer && this.holderOf(customer)]),
    );
    const keys = new Set(decided.names.map(({ name }) => nameKey(name)));
    const unsettled = [...holdersByName(identities)].filter(([name]) => !keys.has(nameKey(name)));
    const known = new Names(new Map([...unsettled, ...settled]), rules);
    const companies = companiesBeside(files, known);
    const inPaths = namesInPaths(files, companies, known);
    this.names = inPaths.size > 0 ? new Names(new Map([...known.byName, ...inPaths]), rules) : known;

    const onFolders = decided.decisions
      .filter(({ about }) => about === 'folder')
      .sort((a, b) => a.path.length - b.path.length);
    this.decisions = [...onFolders, ...decided.decisions.filter(({ about }) => about !== 'folder')];
    const owners = onFolders.flatMap((decision): [string, Owner][] => {
      const { owner } = this.rulingOf(decision);
      return owner ? [[decision.path, owner]] : [];
    });
    this.places = placesOf(files, companies, new Map(owners), this.names);
    this.adrift = this.decisions.filter(
      (decision) => !files.some(({ path }) => isInside(decision.path, path)),
    );
  }

  placeOf(path: string): Place {
    return this.places.get(path) ?? NOWHERE;
  }

  /** Whether a customer's files may be under a name that has yet to be found. */
  get hasLostCustomer(): boolean {
    return this.adrift.some(({ customers }) => customers?.length);
  }

  /** `hasLesson` tells whether the file has the lesson with a key. */
  of(file: Pick<Source, 'path' | 'content'>, hasLesson: (key: string) => boolean): Setting {
    const setting: Setting = { place: this.placeOf(file.path), ofFile: {}, ofLessons: {} };
    for (const decision of this.decisions.filter((each) => !isAt(each, file))) {
      const { key, about } = decision;
      const isCopy = key
        ? hasLesson(key)
        : (about === 'file' || this.adrift.includes(decision)) && resembles(decision, file.content);
      if (isCopy) this.restrictCopy(setting, decision);
    }
    for (const decision of this.decisions.filter((each) => isAt(each, file))) {
      const ruling = this.rulingOf(decision);
      const isAdrift = this.adrift.includes(decision);
      if (decision.key) setting.ofLessons[decision.key] = { ...setting.ofLessons[decision.key], ...ruling };
      else if (decision.about === 'file' || (isAdrift && decision.customers?.length))
        Object.assign(setting.ofFile, ruling);
      else if (ruling.standing && (isAdrift || isInside(decision.path, file.path)))
        setting.ofFile.standing = ruling.standing;
    }
    return setting;
  }

  /**
   * A decision on the same lesson elsewhere, or on a file much like this one, can only make less of it leave. The
   * likeness may come from a template that several customers' files share, so it takes nothing from another owner.
   */
  private restrictCopy(setting: Setting, decision: Decision): void {
    const { key } = decision;
    const { owner = TEAM, standing = 'holds' } = this.rulingOf(decision);
    const isAdrift = this.adrift.includes(decision);
    const ruling = key ? (setting.ofLessons[key] ??= {}) : setting.ofFile;
    if (standing !== 'holds' && (key || isAdrift)) ruling.standing = standing;
    if (isTeam(owner) || !isTeam(setting.place.owner)) return;
    if (!key) setting.place = { ...setting.place, owner: { ...owner, evidence: 'duplicate' } };
    else if (isAdrift) ruling.owner = { ...owner, doubt: 'unreadable', evidence: 'duplicate' };
  }

  private rulingOf({ customers, standing }: Decision): Ruling {
    if (!customers) return { standing };
    const holders = customers.map((customer) => this.holderOf(customer));
    const names = holders.flatMap((holder) => ('customer' in holder ? holder.customer : []));
    const doubt = names.length === 0 && customers.length > 0 ? 'formerCustomer' : undefined;
    return { owner: { customers: names, doubt, evidence: 'decision' }, ...(standing && { standing }) };
  }

  private holderOf({ name, base }: DecidedCustomer): NonNullable<Holder> {
    const named = this.identities.filter(({ names }) => names.includes(name));
    const identity =
      named.find(({ bases }) => base && bases.includes(base)) ??
      named.find((each) => each.name === name) ??
      named[0];
    if (!identity) return { customer: name };
    return identity.isRemoved ? { doubt: 'formerCustomer' } : { customer: identity.name };
  }
}
