import { lstatSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Intent } from '../intent/intent.ts';
import type { Line, Rules } from '../intent/rules-schema.ts';
import { withLock } from '../platform/lock.ts';
import { resolveTyped } from '../platform/paths.ts';
import { Problem } from '../platform/problem.ts';
import { replaceFile } from '../platform/replace-file.ts';
import { renderBriefingPage, type BriefingPage } from './briefing-page.ts';
import { quoteForEnv } from './env-file.ts';
import { missingEnvRule, readGitignore } from './gitignore.ts';
import { checkFolder, folderName } from './project-folder.ts';
import { skeletonFor } from './skeleton.ts';
import { brokenTemplate, renderTemplate, templatePath } from './templates.ts';

const MASK = '********';

export interface ProjectRequest extends Omit<BriefingPage, 'title'> {
  home: string;
  rules: Rules;
  intent: Intent;
  baseToken: string | null;
  parentFolder: string;
  /** Replaces the default name. A relative path is taken from `parentFolder`. */
  folder?: string;
}

export interface PlannedFile {
  /** Relative to the project's folder, with forward slashes. */
  name: string;
  /** With the base token masked. */
  content: string;
  /** Whether the file was there beforehand. If so it is left alone, unless `append` is set. */
  exists: boolean;
  /** Set when `content` is added to the end of the existing file. */
  append?: true;
}

export interface ProjectPlan {
  folder: string;
  files: PlannedFile[];
}

/** What `createProject` would do. Writes nothing. */
export async function planProject(request: ProjectRequest): Promise<ProjectPlan> {
  const { home, intent, parentFolder } = request;
  const line = lineOf(request);
  const nameParts = [intent.customer, intent.domain, line.shortName].filter((part) => part !== null);
  const folder = resolveTyped(parentFolder, request.folder?.trim() || folderName(nameParts));
  checkFolder(folder, intent.customer);

  const file = (name: string, content: string) => ({ name, content, exists: isTaken(join(folder, name)) });
  // Files are written in this order, so the token is never on disk before Git ignores it.
  const files = [
    planGitignore(home, folder),
    file('.env', renderEnv(request, { masked: true })),
    file('.claude/settings.json', renderClaudeSettings(request)),
    file('立项简报.md', renderBriefingPage(home, pageOf(request, nameParts.join(' · ')))),
  ];
  if (line.skeleton) files.push(file('教案骨架.md', skeletonFor(home, intent.domain)));
  return { folder, files };
}

/** Writes the files that are missing, each whole or not at all, so running it again finishes a failed run. */
export function createProject(request: ProjectRequest): Promise<ProjectPlan> {
  return withLock(request.home, 'projects', async () => {
    const plan = await planProject(request);
    for (const { name, content, exists, append } of plan.files) {
      const path = join(plan.folder, name);
      if (append) replaceFile(path, Buffer.concat([readGitignore(path), Buffer.from(content)]));
      if (exists) continue;
      mkdirSync(dirname(path), { recursive: true });
      if (name === '.env') replaceFile(path, renderEnv(request, { masked: false }), { mode: 0o600 });
      else replaceFile(path, content);
    }
    return plan;
  });
}

/** A link to nowhere counts, since writing would replace it. */
function isTaken(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}

function lineOf({ rules, intent }: ProjectRequest): Line {
  const line = rules.lines.find(({ category }) => category === intent.category);
  if (line) return line;
  throw new Problem({
    zh: '这句话里看不出要启动哪类项目。请写明业务，例如“我做 LegalCo 法律教案”。',
    en: 'That sentence starts no project. Name the work, as in "我做 LegalCo 法律教案".',
  });
}

function planGitignore(home: string, folder: string): PlannedFile {
  const name = '.gitignore';
  const path = join(folder, name);
  const ours = renderTemplate(templatePath(home, 'gitignore'), {});
  const file = { name, content: ours + missingEnvRule(ours), exists: isTaken(path) };
  const addition = file.exists && missingEnvRule(readGitignore(path).toString());
  return addition ? { ...file, content: addition, append: true } : file;
}

function renderEnv({ home, intent, baseToken }: ProjectRequest, { masked }: { masked: boolean }): string {
  // Quoted even for a preview, which should fail wherever the real thing would.
  const token = quoteForEnv(baseToken, { zh: 'base token ', en: 'base token' });
  return renderTemplate(templatePath(home, 'env'), {
    customer: quoteForEnv(intent.customer, { zh: '甲方名称', en: "customer's name" }),
    category: quoteForEnv(intent.category, { zh: '业务类别', en: 'business line' }),
    domain: quoteForEnv(intent.domain, { zh: '领域名称', en: 'domain' }),
    baseToken: masked && baseToken ? `'${MASK}'` : token,
  });
}

function renderClaudeSettings({ home, intent }: ProjectRequest): string {
  const path = templatePath(home, 'claude-settings');
  const settings = renderTemplate(path, {
    customer: JSON.stringify(intent.customer ?? ''),
    category: JSON.stringify(intent.category),
    domain: JSON.stringify(intent.domain ?? ''),
  });
  try {
    // Claude Code ignores the whole of a settings file that is not strict JSON.
    JSON.parse(settings);
  } catch (error) {
    throw brokenTemplate(path, error);
  }
  return settings;
}

/** The PM may have pasted the token into the sentence, or into a lesson. */
function pageOf({ sentence, briefing, lessons, baseToken }: ProjectRequest, title: string): BriefingPage {
  const hide = (text: string) => (baseToken ? text.replaceAll(baseToken, MASK) : text);
  return {
    title,
    sentence: hide(sentence),
    briefing: hide(briefing),
    lessons: lessons.map((lesson) => ({
      title: hide(lesson.title),
      path: hide(lesson.path),
      passage: hide(lesson.passage),
    })),
  };
}
