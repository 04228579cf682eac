/** A kick-off says what it is early on; the rest of a long prompt is material. */
export const MAX_PROMPT_CHARACTERS = 2000;

const FROM_ANOTHER_SENDER = /^<(?:task-notification|agent-message|cross-session-message)[\s>]/;
const CONTEXT_OPENING = /^<(system-reminder|ide_[a-z_]{1,30})[\s>]/;
const CONTEXT_BLOCK = /<(system-reminder|ide_[a-z_]{1,30})[\s>][^]*?(?:<\/\1>|$)/g;
const PASTE_TAG = /<\/?pasted_content[^<>]{0,100}>/g;
const INVISIBLE = /[\r\u200b-\u200f\u2060\ufeff]/g;

/** The beginning of what the PM typed or pasted, without what Claude Code put around it. */
export function ownWords(prompt: string): string {
  let rest = prompt.trimStart();
  // A selection in the IDE may be longer than the limit, so leading context is skipped before the cut.
  for (let opening; (opening = CONTEXT_OPENING.exec(rest));) {
    const closing = `</${opening[1]}>`;
    const at = rest.indexOf(closing);
    rest = at < 0 ? '' : rest.slice(at + closing.length).trimStart();
  }
  if (FROM_ANOTHER_SENDER.test(rest)) return '';
  return rest
    .slice(0, MAX_PROMPT_CHARACTERS)
    .replace(CONTEXT_BLOCK, '\n')
    .replace(PASTE_TAG, '\n')
    .replace(INVISIBLE, '')
    .trim()
    .toWellFormed();
}
