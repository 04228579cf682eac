import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { EditedFile, stampOf } from '../platform/edited-file.ts';
import type { Words } from '../platform/problem.ts';
import { resourcePath } from '../platform/program.ts';
import { validate } from '../platform/validate.ts';
import { RulesSchema, type Rules } from './rules-schema.ts';

const MAX_OVERRIDE_BYTES = 2 ** 20;

export const rulesOverridePath = (home: string) => join(home, 'rules.json');

/** What Settings writes when the PM first opens the override. It changes nothing. */
export const STARTER_OVERRIDE = `// 这里的内容叠加在内置规则之上，保存后立即生效。去掉行首的 // 即可启用示例。
// This file is laid over the bundled rules, and applies once saved. Remove // to use an example.
{
  "version": 1,
  "lines": [
    // 给已有业务线加说法 / Another phrase for a line:
    // { "category": "二", "phrases": ["知识卡片"] },
    // 新业务线 / A new line:
    // { "category": "四", "name": "第四类语音标注", "shortName": "语音标注", "skill": "speech-label", "phrases": ["语音标注"] },
  ],
  "domains": [
    // { "name": "能源", "keywords": ["能源", "光伏", "储能"] },
  ],
  "steps": [
    // { "id": "project", "remove": true },
  ],
  // 不再使用的内置词 / Bundled words to stop using:
  "without": []
}
`;

/** The bundled rules under the team's override. While the override is broken, the last good rules hold. */
export class RulesFile {
  private readonly file: EditedFile<Rules>;
  private bundled: Rules | undefined;

  constructor(private readonly home: string) {
    this.file = new EditedFile(home, 'rules.json');
  }

  /** Returns the very same `rules` for as long as the override is unchanged. */
  async read(): Promise<{ rules: Rules; problem?: Words }> {
    const path = rulesOverridePath(this.home);
    const { value, problem } = await this.file.read({
      path,
      maxBytes: MAX_OVERRIDE_BYTES,
      // The kept copy is the merged rules, so an update of the app must renew it.
      variant: stampOf(statSync(bundledPath())),
      whenMissing: 'none',
      parse: async (bytes) => {
        const [{ parseTypedJson }, { applyOverride }] = await Promise.all([
          import('../platform/typed-json.ts'),
          import('./override.ts'),
        ]);
        return applyOverride(bundledRules(), parseTypedJson(bytes, path), path);
      },
    });
    return { rules: value ?? (this.bundled ??= bundledRules()), problem };
  }
}

const bundledPath = () => resourcePath('rules.json');

export function bundledRules(): Rules {
  return validate(RulesSchema, JSON.parse(readFileSync(bundledPath(), 'utf8')), bundledPath());
}
