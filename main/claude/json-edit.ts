import {
  applyEdits,
  findNodeAtLocation,
  format,
  modify,
  parseTree,
  type JSONPath,
  type Node,
} from 'jsonc-parser';

/** Appends to the array at `path`, creating it if need be. Only the new text is laid out, in the file's style. */
export function append(text: string, path: JSONPath, value: unknown): string {
  const [edit] = modify(text, [...path, -1], value, {});
  if (!edit) return text;
  const edited = applyEdits(text, [edit]);
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const style = { insertSpaces: !indent.startsWith('\t'), tabSize: indent.length, eol: '\n' };
  // After a comma the layout around the new text is already there; in an empty container it is not.
  const margin = edit.content.startsWith(',') ? 0 : 1;
  const range = { offset: edit.offset - margin, length: edit.content.length + 2 * margin };
  return applyEdits(edited, format(edited, range, style));
}

function cut(text: string, node: Node): string {
  const { parent } = node;
  if (!parent) return text;
  const siblings = parent.children ?? [];
  if (parent.type === 'property' || (siblings.length === 1 && parent.parent)) return cut(text, parent);
  const end = (of: Node) => of.offset + of.length;
  const at = siblings.indexOf(node);
  const [previous, next] = [siblings[at - 1], siblings[at + 1]];
  if (previous) return text.slice(0, end(previous)) + text.slice(end(node));
  if (next) return text.slice(0, node.offset) + text.slice(next.offset);
  return text.slice(0, parent.offset + 1) + text.slice(end(parent) - 1);
}

/** Removes the value at `path` and the containers that this empties. No other character changes. */
export function remove(text: string, path: JSONPath): string {
  const root = parseTree(text);
  const node = root && findNodeAtLocation(root, path);
  return node ? cut(text, node) : text;
}
