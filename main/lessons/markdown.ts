import MarkdownIt, { type Token } from 'markdown-it';
import { findFrontMatter, parseFrontMatter } from './front-matter.ts';
import type { FrontMatter, Passage } from './lesson.ts';

/** UTF-8 bytes track tokens in both languages: this is 400 Chinese characters, or about 200 English words. */
export const MAX_PASSAGE_BYTES = 1200;
const MAX_HEADING_LENGTH = 120;

const parser = new MarkdownIt({ html: true });

export interface ParsedLesson {
  frontMatter: FrontMatter;
  /** `trail` is the headings above and including the passage's own. */
  passages: (Passage & { trail: string[] })[];
}

interface Block {
  line: number;
  text: string;
  /** 1 to 6 for a heading. */
  level?: number;
}

/** The Markdown with blank lines in place of its front matter, so that line numbers stay true. */
export function splitLesson(text: string): { frontMatter: FrontMatter; body: string } {
  const lines = text.split(/\r\n?|\n/);
  const { start = 0, end = -1 } = findFrontMatter(lines) ?? {};
  const frontMatter = parseFrontMatter(lines.slice(start, Math.max(start, end)), start + 1);
  // Markdown wants an ASCII space after the #, and a Chinese keyboard may give a full-width one.
  const body = lines.map((line, index) =>
    index >= start - 1 && index <= end ? '' : line.replace(/^(#{1,6})\u3000/, '$1 '),
  );
  return { frontMatter, body: body.join('\n') };
}

export function parseLesson(text: string): ParsedLesson {
  const { frontMatter, body } = splitLesson(text);
  const blocks = blocksOf(parser.parse(body, {}));
  const passages: ParsedLesson['passages'] = [];
  let above: Block[] = [];
  let section: Block[] = [];

  const endSection = (nextLevel: number) => {
    const heading = above.at(-1);
    // A heading with nothing under it, not even another heading, should still be findable.
    if (heading?.level && heading.level >= nextLevel && section.length === 0) section.push(heading);
    const trail = [...new Set([frontMatter.title ?? '', ...above.map(({ text }) => text)])].filter(Boolean);
    const sectionLine = heading?.line ?? 1;
    for (const { line, text } of pack(section)) {
      passages.push({ heading: trail.at(-1) ?? '', trail, sectionLine, line, text });
    }
    section = [];
  };

  for (const block of blocks) {
    const { level } = block;
    if (!level) {
      section.push(block);
      continue;
    }
    endSection(level);
    if (block.text.length > MAX_HEADING_LENGTH) section.push(block);
    const heading = { ...block, text: block.text.slice(0, MAX_HEADING_LENGTH) };
    above = [...above.filter((parent) => (parent.level ?? 0) < level), heading];
  }
  endSection(1);
  const title =
    frontMatter.title ?? blocks.find(({ level }) => level === 1)?.text.slice(0, MAX_HEADING_LENGTH);
  return { frontMatter: { ...frontMatter, title: title ?? null }, passages };
}

/** The text that a reader would see, one block per paragraph, heading, code block or table row. */
function blocksOf(tokens: Token[]): Block[] {
  const blocks: Block[] = [];
  tokens.forEach((token, index) => {
    const opener = tokens[index - 1];
    const line = (token.map?.[0] ?? 0) + 1;
    const row = blocks.at(-1);
    if (token.type === 'tr_open') blocks.push({ line, text: '' });
    else if (row && (opener?.type === 'td_open' || opener?.type === 'th_open')) {
      row.text += (row.text && ' | ') + visibleText(token);
    } else if (opener?.type === 'heading_open') {
      blocks.push({ line, text: visibleText(token), level: Number(opener.tag.slice(1)) });
    } else if (token.content) blocks.push({ line, text: visibleText(token) });
  });
  return blocks.map((block) => ({ ...block, text: block.text.trim() })).filter(({ text }) => text);
}

function visibleText(token: Token): string {
  if (token.children) return token.children.map(visibleText).join('');
  if (token.type.endsWith('break')) return '\n';
  if (token.type.startsWith('html_')) return token.content.replace(/<!--[^]*?(-->|$)|<[^<>]*>/g, ' ');
  return token.content;
}

/** Joins blocks into passages that fit the model, cutting a long block between sentences where it can. */
function pack(blocks: Block[]): Block[] {
  const passages: Block[] = [];
  let room = 0;
  for (const { line, text } of blocks) {
    const whole = `${text}\n`;
    for (const piece of Buffer.byteLength(whole) > MAX_PASSAGE_BYTES ? sentencesOf(whole) : [whole]) {
      const size = Buffer.byteLength(piece);
      const last = passages.at(-1);
      if (last && size <= room) last.text += piece;
      else {
        passages.push({ line, text: piece });
        room = MAX_PASSAGE_BYTES;
      }
      room -= size;
    }
  }
  return passages.map(({ line, text }) => ({ line, text: text.trim() })).filter(({ text }) => text);
}

/** An endless sentence is cut at a space or comma, or failing that anywhere. */
const FITTING_PIECE = /[^]{1,280}(?:$|[\s,，、])|[^]{1,280}/gu;

function sentencesOf(text: string): string[] {
  return text.split(/(?<=[。！？；\n]|[.!?] )/).flatMap((sentence) => sentence.match(FITTING_PIECE) ?? []);
}
