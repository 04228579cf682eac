import { Problem, type Words } from '../platform/problem.ts';

export const SCOPES = {
  bases: 'bitable:app',
  members: 'docs:permission.member:create',
  folders: 'space:document:retrieve',
  wiki: 'wiki:node:read',
} as const;

export type Scope = (typeof SCOPES)[keyof typeof SCOPES];

export const CODES = {
  scopeMissing: 99991672,
  tokenExpired: 99991663,
  credentials: 99991543,
  notReady: 1254036,
  timedOut: 1255040,
} as const;

/** Feishu did nothing, and asks to be called again later. */
export const BUSY_CODES: readonly number[] = [99991400, 1254290, 1254291, 1254607, 1063006];

const NO_ACCESS: Words = {
  zh: '应用无权访问这个文件夹或模板。请在飞书中把应用加为它的协作者。',
  en: 'The app has no access to the folder or template. Add the app as a collaborator in Feishu.',
};
const BAD_FOLDER: Words = {
  zh: '飞书文件夹不存在，或应用不能在其中创建。请检查设置中的文件夹，并把它共享给应用。',
  en: 'The Feishu folder does not exist, or the app cannot create in it. Check it in Settings, and share it with the app.',
};
const BUSY: Words = { zh: '飞书繁忙，请过一分钟再试。', en: 'Feishu is busy. Try again in a minute.' };
const OTHER: Words = {
  zh: '飞书拒绝了请求，请检查设置。',
  en: 'Feishu refused the request. Check the settings.',
};

const CAUSES: Record<number, Words> = {
  [CODES.credentials]: {
    zh: '飞书不接受这个 App ID 或 App Secret。请在设置中重新填写。',
    en: 'Feishu did not accept the app ID or secret. Enter them again in Settings.',
  },
  [CODES.notReady]: {
    zh: '飞书仍在复制模板，请稍后再打开。',
    en: 'Feishu is still copying the template. Open the base a little later.',
  },
  91403: NO_ACCESS,
  1254302: NO_ACCESS,
  1254040: {
    zh: '飞书中没有这个 base。请检查 token 或设置中的模板。',
    en: 'Feishu has no such base. Check the token, or the template in Settings.',
  },
  1254701: BAD_FOLDER,
  1254702: BAD_FOLDER,
  99991403: {
    zh: '本月的飞书 API 调用额度已用完。请联系管理员提高额度，或等到下月。',
    en: "This month's Feishu API quota is used up. Ask an administrator to raise it, or wait for next month.",
  },
};

/** Feishu answered, and did not do what was asked. */
export class Refusal extends Problem {
  constructor(
    readonly code: number,
    detail: string,
    scope?: Scope,
  ) {
    const missingScope = {
      zh: `应用缺少权限 ${scope}。请在飞书开放平台为它开通，并发布新版本。`,
      en: `The app lacks the scope ${scope}. Add it in Feishu's developer console and publish a new version.`,
    };
    const cause =
      code === CODES.scopeMissing ? missingScope : BUSY_CODES.includes(code) ? BUSY : (CAUSES[code] ?? OTHER);
    super({ zh: `${cause.zh}（${detail}）`, en: `${cause.en} (${detail})` });
  }
}

/** No usable answer came, so Feishu may or may not have done what was asked. */
export class NoAnswer extends Problem {
  constructor(detail: string) {
    super({
      zh: `飞书没有应答（${detail}），请检查网络。`,
      en: `Feishu did not answer (${detail}). Check the network.`,
    });
  }
}
