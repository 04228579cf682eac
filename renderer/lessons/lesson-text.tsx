import { Image } from 'lucide-react';
import { useEffect, useMemo, useRef, type ReactNode } from 'react';
import { Link } from 'react-aria-components';
import { useTranslation } from 'react-i18next';
import Markdown, { type Components, type ExtraProps } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { useAttempt } from '../api/actions.ts';
import { Badge } from '../controls/badge.tsx';
import { Notice } from '../controls/states.tsx';

/** Parsing more than this at once would hold up typing. */
const MAX_SHOWN_CHARACTERS = 60_000;

/** Links open outside the app, and only those to the web or to mail. */
function OutsideLink({ href = '', children }: { href?: string; children?: ReactNode }) {
  const attempt = useAttempt();
  if (!/^(https?:\/\/|mailto:)/i.test(href)) return children;
  return (
    <Link className="link" onPress={() => void attempt('openLink', { url: href })}>
      <span title={href}>{children}</span>
    </Link>
  );
}

/** Loading a picture would tell its host who is reading the lesson. */
function PictureName({ alt }: { alt?: string }) {
  const { t } = useTranslation();
  return <Badge icon={Image}>{alt || t('lessons.image')}</Badge>;
}

const COMPONENTS: Components = {
  a: OutsideLink,
  img: PictureName,
  input: ({ checked }) => (checked ? '☑' : '☐'),
};

/** Notes on each block the last line of the file that it comes from. */
const withLines = () => (tree: NonNullable<ExtraProps['node']>) => {
  for (const block of tree.children) {
    if (block.type === 'element') block.properties.dataEnd = block.position?.end.line;
  }
};

/** The part of a very long file that starts at `line`. Blank lines keep the numbering. */
function excerptOf(markdown: string, line = 1): string {
  if (markdown.length <= MAX_SHOWN_CHARACTERS) return markdown;
  const rest = markdown.split('\n').slice(line - 1);
  return '\n'.repeat(line - 1) + rest.join('\n').slice(0, MAX_SHOWN_CHARACTERS);
}

/** The blocks from the one that holds `line` up to the next heading. */
function passageAt(page: HTMLElement, line: number): Element[] {
  const blocks = [...page.children];
  const start = blocks.findIndex((block) => Number(block.getAttribute('data-end')) >= line);
  const end = blocks.findIndex((block, at) => at > start && /^H\d$/.test(block.tagName));
  return start < 0 ? [] : blocks.slice(start, end < 0 ? undefined : end);
}

/** A lesson, scrolled to the passage at `line`. HTML in it is shown as the text that it is. */
export function LessonText({ markdown, line }: { markdown: string; line?: number }) {
  const { t } = useTranslation();
  const page = useRef<HTMLDivElement>(null);
  const shown = excerptOf(markdown, line);
  const blocks = useMemo(
    () => (
      <Markdown remarkPlugins={[remarkGfm]} rehypePlugins={[withLines]} components={COMPONENTS}>
        {shown}
      </Markdown>
    ),
    [shown],
  );
  useEffect(() => {
    const passage = line && page.current && blocks ? passageAt(page.current, line) : [];
    const isWholeLesson = passage.length >= (page.current?.childElementCount ?? 0) - 1;
    if (isWholeLesson) return undefined;
    for (const block of passage) block.classList.add('matched');
    passage[0]?.scrollIntoView({ block: 'start' });
    return () => passage.forEach((block) => block.classList.remove('matched'));
  }, [blocks, line]);

  return (
    <>
      <div ref={page} className="markdown">
        {blocks}
      </div>
      {shown !== markdown && <Notice>{t('lessons.excerpt')}</Notice>}
    </>
  );
}
