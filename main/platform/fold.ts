import traditionalPairs from 'opencc-js/dict/TSCharacters';

/** What each UTF-16 unit folds to, once it has been met. */
const folded = new Uint16Array(2 ** 16);

// Searching the table for the characters that occur is quicker, in a cold process, than loading it into a map.
function simplified(character: string): string {
  for (let at = -1; (at = traditionalPairs.indexOf(character, at + 1)) >= 0;) {
    if (traditionalPairs[at + 1] === ' ')
      return String.fromCodePoint(traditionalPairs.codePointAt(at + 2) ?? 0);
  }
  return character;
}

function foldCharacter(character: string): string {
  const isIdeograph = character >= '\u3400' && character <= '\u9fff';
  const plain = isIdeograph ? simplified(character) : character.normalize('NFKC').toLowerCase();
  return plain.length === 1 ? plain : character;
}

/**
 * Removes the differences that matching ignores: case, width and Traditional characters.
 * The length never changes, so an offset in the result is an offset in the original.
 */
export function fold(text: string): string {
  let [result, done] = ['', 0];
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    const plain = (folded[unit] ||= foldCharacter(text.charAt(at)).charCodeAt(0));
    if (plain === unit) continue;
    result += text.slice(done, at) + String.fromCharCode(plain);
    done = at + 1;
  }
  return result + text.slice(done);
}
