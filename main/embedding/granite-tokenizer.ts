interface Tokenizer {
  added_tokens: { id: number; content: string }[];
  model: { vocab: Record<string, number>; merges: [string, string][] };
  post_processor: { special_tokens: Record<string, { ids: number[] }> };
}

/** Tokens are numbered by frequency. Latin ones past this are mostly other languages' words. */
const COMMON_TOKENS = 60_000;

/** A byte-level vocabulary spells each byte as a visible character; the invisible ones count up from 256. */
function byteSpellings(): Map<string, number> {
  const isVisible = (byte: number) => (byte > 32 && byte < 127) || (byte > 160 && byte !== 173);
  let standIn = 256;
  return new Map(
    Array.from({ length: 256 }, (_, byte) => [String.fromCharCode(isVisible(byte) ? byte : standIn++), byte]),
  );
}

/**
 * Cuts the 180,000-token vocabulary down to Chinese and everyday English, which is what makes the model quick
 * to load and small in memory. Any other text is still read, in smaller pieces.
 */
export function trimTokenizer(json: string): { tokenizer: object; keptTokens: number[] } {
  const whole = JSON.parse(json) as Tokenizer;
  const bytes = byteSpellings();
  const isNeeded = (token: string, id: number) => {
    const text = Buffer.from(token.split('').map((letter) => bytes.get(letter) ?? 0)).toString();
    if (/^\p{ASCII}+$/u.test(text)) return id < COMMON_TOKENS;
    // Part of a character decodes as U+FFFD, which is Common: rare Chinese characters are made of such parts.
    return /^[\p{ASCII}\p{Script_Extensions=Han}\p{Script=Common}]+$/u.test(text);
  };

  const words = Object.entries(whole.model.vocab).filter(([token, id]) => isNeeded(token, id));
  const keptTokens = [...words.map(([, id]) => id), ...whole.added_tokens.map(({ id }) => id)];
  const newIds = new Map(keptTokens.map((id, index) => [id, index]));
  const renumber = (id: number) => newIds.get(id) ?? 0;
  const vocab = new Map(words.map(([token, id]) => [token, renumber(id)]));

  for (const token of whole.added_tokens) token.id = renumber(token.id);
  for (const token of Object.values(whole.post_processor.special_tokens)) token.ids = token.ids.map(renumber);
  whole.model.vocab = Object.fromEntries(vocab);
  whole.model.merges = whole.model.merges.filter(
    ([a, b]) => vocab.has(a) && vocab.has(b) && vocab.has(a + b),
  );
  return { tokenizer: { ...whole, padding: null }, keptTokens };
}
