import { join } from 'node:path';
import { createSandbox } from './sandbox.ts';

export const KICK_OFF = '我做 LegalCo 法律教案';

/** A lesson that suits any 法律教案 kick-off. */
export function lawLesson(title, frontMatter = '') {
  return `---\ncategory: 二\ndomain: 法律\n${frontMatter}\n---\n# ${title}\n\n法律教案引用了废止的法条，被甲方退回。下次先核对版本。\n`;
}

/** A sandbox with these lessons in `folder` and a registry. It searches by keywords unless `config` names a model. */
export function teamWith(lessons, config = {}) {
  const sandbox = createSandbox();
  const folder = join(sandbox.user, '教训');
  const writeLesson = (name, content) => sandbox.write(join(folder, name), content);
  writeLesson('.keep', '');
  for (const [name, content] of Object.entries(lessons)) writeLesson(name, content);
  const registry = sandbox.write(
    'Downloads/customer_bases.csv',
    'customer,aliases,base_token\nAgentTrain,智训,TokenOfAgentTrain\n华岳金融,华岳,TokenOfHuayue\n',
  );
  const reconfigure = (changes) =>
    sandbox.configure({ lessonFolders: [folder], model: 'none', ...config, ...changes });
  reconfigure({});
  return { ...sandbox, folder, registry, writeLesson, reconfigure };
}
