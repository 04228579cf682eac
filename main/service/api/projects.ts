import * as v from 'valibot';
import { Problem } from '../../platform/problem.ts';
import type { Parts } from '../parts.ts';
import { previewBriefing } from './briefings.ts';
import { method, text } from './method.ts';

const ProjectSchema = v.object({
  sentence: v.string(),
  /** The project's own folder. Without it, one is named after the project, inside `parentFolder`. */
  folder: v.optional(text),
  parentFolder: v.optional(text),
});

async function projectRequest(
  parts: Parts,
  { sentence, folder, parentFolder }: v.InferOutput<typeof ProjectSchema>,
) {
  const { projectsFolder } = await parts.settings();
  const { rules, directory } = await parts.context();
  const briefing = await previewBriefing(parts, sentence, folder ?? projectsFolder, { includeToken: false });
  if (!briefing) {
    throw new Problem({
      zh: '这句话不像是在立项。请说明业务线，例如“我做 LegalCo 法律教案”。',
      en: 'That sentence does not start a project. Name the line of work, as in "我做 LegalCo 法律教案".',
    });
  }
  const { intent, prompt, text: briefingText, lessons } = briefing;
  return {
    home: parts.home,
    rules,
    intent,
    sentence: prompt,
    briefing: briefingText,
    lessons: lessons.map(({ lesson, heading, text: passage }) => ({
      title: lesson.sample ? `（示例）${heading}` : heading,
      path: lesson.path,
      passage,
    })),
    baseToken: directory.byName(intent.customer ?? '')?.baseToken ?? null,
    parentFolder: parentFolder ?? projectsFolder,
    folder,
  };
}

export const projectMethods = {
  skeleton: method(v.object({ domain: text }), async (parts, { domain }) => {
    const { renderSkeleton } = await import('../../workspace/skeleton.ts');
    return renderSkeleton(parts.home, domain, (await parts.context()).rules);
  }),

  /** The line, domain and customer of the project that a folder belongs to, if any. */
  projectAt: method(v.object({ folder: text }), async (_, { folder }) => {
    const { readProject } = await import('../../workspace/env-file.ts');
    return readProject(folder) ?? null;
  }),

  planProject: method(ProjectSchema, async (parts, input) => {
    const { planProject } = await import('../../workspace/project.ts');
    return planProject(await projectRequest(parts, input));
  }),

  createProject: method(ProjectSchema, async (parts, input) => {
    const { createProject } = await import('../../workspace/project.ts');
    return createProject(await projectRequest(parts, input));
  }),
};
