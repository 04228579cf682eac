/** What a prompt asks for. Without a category, everything else is empty. */
export interface Intent {
  /** The business line, such as `二`. */
  category: string | null;
  skill: string | null;
  domain: string | null;
  /** A known customer's registry name, or a new one's name as typed. */
  customer: string | null;
  isNewCustomer: boolean;
  confidence: number;
  /** Pieces of the prompt, exactly as typed. */
  matchedPhrases: string[];
}

export const NO_INTENT: Intent = {
  category: null,
  skill: null,
  domain: null,
  customer: null,
  isNewCustomer: false,
  confidence: 0,
  matchedPhrases: [],
};
