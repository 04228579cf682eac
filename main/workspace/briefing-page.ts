import { renderTemplate, templatePath } from './templates.ts';

/** `&` and `_` count only where they could open markup, so that names and paths stay readable as source. */
const MARKUP = /[\\`*~[\]<#]|^[-+>]|&(?=\w+;)|(?<![\p{L}\p{N}])_/gu;

export interface BriefingPage {
  title: string;
  sentence: string;
  briefing: string;
  lessons: { title: string; path: string; passage: string }[];
}

/** The briefing as a Markdown page, with its lessons as a checklist. */
export function renderBriefingPage(home: string, page: BriefingPage): string {
  return renderTemplate(templatePath(home, 'briefing'), {
    title: inline(page.title),
    sentence: inline(page.sentence),
    briefing: fenced(page.briefing),
    lessons: page.lessons.map(({ title, path, passage }) => ({
      title: inline(title),
      path: inline(path),
      passage: inline(passage),
    })),
  });
}

/** One line that a Markdown viewer shows as typed, with no heading, list, link, image or HTML in it. */
function inline(text: string): string {
  return text
    .replace(/\s+/g, ' ')
    .trim()
    .replace(MARKUP, '\\$&')
    .replace(/^(\d+)([.)])(?= |$)/, '$1\\$2');
}

function fenced(text: string): string {
  let fence = '```';
  while (text.includes(fence)) fence += '`';
  return `${fence}text\n${text.trimEnd()}\n${fence}`;
}
