import type { CustomerDirectory } from '../customers/directory.ts';
import { nameKey } from '../customers/name-finder.ts';
import type { Heard } from '../intent/intent.ts';

/** What a conversation works on. Any part may still be unknown. */
export interface Project {
  category: string | null;
  domain: string | null;
  /** A registry name, or a new customer's name as typed. */
  customer: string | null;
}

/** What is left for the PM to settle, and so stays locked. */
export type Question =
  | { about: 'mention' | 'sharedName' | 'earlierCustomer'; customers: string[] }
  | { about: 'otherFolder'; customers: [ofFolder: string, named: string] };

/** The project that a request belongs to. Nothing leaves without one: see `release.ts`. */
export interface Scope extends Project {
  question?: Question;
}

export const NO_SCOPE: Scope = { category: null, domain: null, customer: null };

export interface Evidence {
  /** The project whose folder the request comes from. */
  folder: Project | undefined;
  /** The conversation's scope so far, and the projects that it has left, latest first. */
  remembered: Scope | undefined;
  earlier: Project[];
  heard: Heard;
  /** The prompt is a customer's name and no more. */
  isBareName: boolean;
  directory: CustomerDirectory;
}

export const isSameCustomer = (a: string | null, b: string | null) => nameKey(a ?? '') === nameKey(b ?? '');

export const isSameProject = (a: Project, b: Project) =>
  a.category === b.category && a.domain === b.domain && isSameCustomer(a.customer, b.customer);

/** The scope that holds before anything is said: the folder's, unless the conversation has refined or questioned it. */
export function standingScope(folder: Project | undefined, remembered: Scope | undefined): Scope {
  if (!remembered || !folder?.customer) return remembered ?? folder ?? NO_SCOPE;
  const { customer, question } = remembered;
  const owner = question?.about === 'otherFolder' ? question.customers[0] : customer;
  return isSameCustomer(owner, folder.customer) ? remembered : folder;
}

/** The scope after a prompt. The folder's customer comes first, then what the PM has said. */
export function resolveScope(evidence: Evidence): Scope {
  const { folder, heard, directory } = evidence;
  const current = standingScope(folder, evidence.remembered);
  const named = heard.intent.customer ?? heard.stated.customer;
  const asked = heard.intent.category ? afterKickOff(current, evidence) : afterStatement(current, evidence);
  if (!named || asked === current) return asked;

  const holders = directory.holdersOf(named).map(({ customer }) => customer);
  const ofFolder = folder?.customer;
  if (ofFolder) {
    const isTheFolders = [named, ...holders].some((name) => isSameCustomer(name, ofFolder));
    if (isTheFolders) return { ...asked, customer: ofFolder };
    return { ...asked, customer: null, question: { about: 'otherFolder', customers: [ofFolder, named] } };
  }
  return holders.length > 1
    ? { ...asked, customer: null, question: { about: 'sharedName', customers: holders } }
    : asked;
}

function afterKickOff(current: Scope, { folder, heard: { intent, mentioned } }: Evidence): Scope {
  const agrees = (old: string | null, now: string | null) => old === null || now === null || old === now;
  const isSameWork = agrees(current.category, intent.category) && agrees(current.domain, intent.domain);
  const others = mentioned.filter((name) => !isSameCustomer(name, folder?.customer ?? null));
  const kept = folder?.customer
    ? current.customer
    : isSameWork && others.length === 0
      ? current.customer
      : null;
  const customer = intent.customer ?? kept;
  const goesOn = isSameWork && (current.customer === null || isSameCustomer(customer, current.customer));
  const project = {
    category: intent.category,
    domain: intent.domain ?? (goesOn ? current.domain : null),
    customer,
  };

  if (others.length > 0) return { ...project, question: { about: 'mention', customers: others } };
  if (customer) return project;
  if (current.customer)
    return { ...project, question: { about: 'earlierCustomer', customers: [current.customer] } };
  return { ...project, question: current.question };
}

function afterStatement(current: Scope, { heard: { stated }, earlier, isBareName }: Evidence): Scope {
  const domain = stated.domain ?? current.domain;
  const { customer } = stated;
  // A bare name answers a question about the customer. With one settled, it may answer any other question.
  const isIdle =
    !customer || (current.customer !== null && (isBareName || isSameCustomer(customer, current.customer)));
  if (isIdle) return domain === current.domain ? current : { ...current, domain };
  const left = current.customer
    ? earlier.find((project) => isSameCustomer(project.customer, customer))
    : undefined;
  return left ?? { category: current.category, domain, customer };
}
