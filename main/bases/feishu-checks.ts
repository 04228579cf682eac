import type { Check } from '../platform/health.ts';
import { explain, type Words } from '../platform/problem.ts';
import type { Settings } from '../settings/schema.ts';
import type { FeishuClient } from './feishu-client.ts';
import { CODES, Refusal, SCOPES } from './feishu-errors.ts';
import { FeishuMethod, NO_MEMBER } from './feishu-method.ts';

/** Shaped like a token, and nobody's. Feishu checks a call's scope before it looks for the document. */
const NO_SUCH_TOKEN = 'EccIntentScopeCheck00000000';

const FINE: Words = { zh: '正常', en: 'Working' };

/** Tries each call that creating a base needs, without creating or changing anything. */
export async function checkFeishu(client: FeishuClient, settings: Settings['feishu']): Promise<Check[]> {
  const feishu = new FeishuMethod(client, settings);
  const { templateToken, memberId } = settings;
  const signIn = await check('credentials', { zh: 'App ID 和 Secret', en: 'App ID and secret' }, () =>
    client.signIn(),
  );
  if (signIn.level !== 'ok') return [signIn];

  const sharing = { zh: '给成员权限', en: 'Giving access' };
  return [
    signIn,
    await check(SCOPES.bases, { zh: '多维表格和模板', en: 'Bases and template' }, async () =>
      templateToken
        ? feishu.verify(await feishu.tokenOf(templateToken))
        : scopeOnly(feishu.verify(NO_SUCH_TOKEN)),
    ),
    await check(SCOPES.folders, { zh: '文件夹', en: 'Folder' }, () => feishu.basesNamed(NO_SUCH_TOKEN)),
    memberId
      ? await check(SCOPES.members, sharing, () => scopeOnly(feishu.admit(NO_SUCH_TOKEN)))
      : { id: SCOPES.members, title: sharing, level: 'warning', detail: NO_MEMBER },
    await check(
      SCOPES.wiki,
      { zh: '知识库链接', en: 'Wiki links' },
      () => scopeOnly(feishu.tokenOf(`/wiki/${NO_SUCH_TOKEN}`)),
      'warning',
    ),
  ];
}

async function check(
  id: string,
  title: Words,
  work: () => Promise<unknown>,
  level: Check['level'] = 'fault',
): Promise<Check> {
  try {
    await work();
    return { id, title, level: 'ok', detail: FINE };
  } catch (error) {
    return { id, title, level, detail: explain(error) };
  }
}

async function scopeOnly(call: Promise<unknown>): Promise<void> {
  try {
    await call;
  } catch (error) {
    if (!(error instanceof Refusal) || error.code === CODES.scopeMissing) throw error;
  }
}
