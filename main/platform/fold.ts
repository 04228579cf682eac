import traditionalPairs from 'opencc-js/dict/TSCharacters';

const FOLDABLE = /[^ -@[-~\n]/g;
const folded = new Map<string, string>();

// Searching the table for the characters that occur is quicker, in a cold process, than loading it into a map.
function simplified(character: string): string {
  for (let at = -1; (at = traditionalPairs.indexOf(character, at + 1)) >= 0;) {
    if (traditionalPairs[at + 1] === ' ')
      return String.fromCodePoint(traditionalPairs.codePointAt(at + 2) ?? 0);
  }
  return character;
}

function foldCharacter(character: string): string {
  let result = folded.get(character);
  if (result === undefined) {
    const isIdeograph = character >= '\u3400' && character <= '\u9fff';
    const plain = isIdeograph ? simplified(character) : character.normalize('NFKC').toLowerCase();
    result = plain.length === 1 ? plain : character;
    folded.set(character, result);
  }
  return result;
}

/**
 * Removes the differences that matching ignores: case, width and Traditional characters.
 * The length never changes, so an offset in the result is an offset in the original.
 */
export function fold(text: string): string {
  return text.replace(FOLDABLE, foldCharacter);
}
