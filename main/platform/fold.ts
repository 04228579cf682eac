import traditionalPairs from 'opencc-js/dict/TSCharacters';

const FOLDABLE = /[^ -@[-~\n]/g;
const folded = new Map<string, string>();

// Searching the table for the few characters of a prompt is quicker than loading it into a map.
function simplified(character: string): string {
  const at = traditionalPairs.indexOf(`|${character} `);
  return at < 0 ? character : String.fromCodePoint(traditionalPairs.codePointAt(at + 3) ?? 0);
}

function foldCharacter(character: string): string {
  let result = folded.get(character);
  if (result === undefined) {
    const plain = simplified(character.normalize('NFKC').toLowerCase());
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
