import type { Intent } from '../intent/intent.ts';
import type { Hit, Method } from '../lessons/lesson.ts';
import type { Words } from '../platform/problem.ts';

/** Why a lesson ranks above what its text alone would earn. */
export type Reason = 'pinned' | 'customer' | 'category' | 'domain';

export interface RankedLesson extends Hit {
  reasons: Reason[];
  /** A lesson that is not is never injected, even if there is room. */
  isRelevant: boolean;
}

export interface CustomerStatus {
  name: string;
  isNew: boolean;
  hasBase: boolean;
  /** Known customers of which a new name may be an alias. */
  similar: string[];
}

export interface Briefing {
  /** The PM's own words. */
  prompt: string;
  cwd: string;
  intent: Intent;
  /** The intent is the PM's correction, not what was detected. */
  isCorrected: boolean;
  customer: CustomerStatus | null;
  method: Method;
  lessons: RankedLesson[];
  nextBest: RankedLesson[];
  /** What is wrong with the settings, rules, registry or index, if anything. */
  notices: Words[];
  /** What Claude receives. */
  text: string;
  /** The one line that the PM sees. */
  summary: string;
}
