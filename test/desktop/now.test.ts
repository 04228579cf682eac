import { expect, KICK_OFF, test } from './desk.ts';

test('briefings appear live, exactly as Claude got them but for the token', async ({ desk }) => {
  const page = await desk.start();
  await desk.hook();
  await expect(page.locator('mark')).toContainText([/教案/]);
  await expect(page.getByRole('region', { name: '给 Claude 的教训' })).toContainText(
    /法律教案的法条要核对版本.*同一领域/,
  );

  const sent = await desk.hook('给华岳做金融知识教案');
  const exact = page.getByRole('region', { name: 'Claude 收到的原文' }).locator('pre');
  await expect(exact).toContainText('base_token=••••••••');
  expect(await page.content()).not.toContain('SecretHuayue1');
  await desk.press('显示 token');
  expect(await exact.textContent()).toBe(sent);

  await page.keyboard.press('ControlOrMeta+k');
  await page.keyboard.press('ArrowDown');
  await expect(page.getByRole('heading', { name: KICK_OFF })).toBeVisible();
  await page.getByRole('button', { name: /法律教案的法条要核对版本/ }).click();
  await expect(page.getByRole('region', { name: '教训内容' })).toContainText('已废止的法条');

  await page.keyboard.press('ControlOrMeta+1');
  await desk.press('清空');
  await desk.press('清空');
  await expect(page.getByRole('heading', { name: '还没有简报' })).toBeVisible();
});

test('a trial records nothing, and marks the samples', async ({ desk }) => {
  const page = await desk.start({ lessonFolders: [] });
  await page.getByRole('searchbox').fill(KICK_OFF);
  const lessons = page.getByRole('region', { name: '给 Claude 的教训' }).getByRole('listitem');
  await expect(lessons).toHaveText([/^示例/, /^示例/, /^示例/]);
  await page.getByRole('searchbox').fill('你好');
  await expect(page.getByRole('heading', { name: '这句话不会触发简报' })).toBeVisible();
  expect(await desk.call('history')).toEqual({ result: [] });
  expect((await desk.call('suggestions')).result.suggestions).toEqual([]);

  await desk.go('教训');
  await expect(page.getByRole('option').first()).toContainText('示例');
  await expect(page.getByRole('region', { name: '教训内容' })).toContainText('示例');
});

test('a corrected sentence obeys the correction until it is removed', async ({ desk }) => {
  const page = await desk.start();
  await desk.hook();
  await desk.press('识别错了');
  await desk.choose('领域', '医疗');
  await page.getByRole('combobox', { name: '甲方' }).fill('维拉');
  await page.getByRole('option', { name: 'Veyra' }).click();
  await desk.press('保存');
  await expect(page.getByRole('article')).toContainText('已纠正为：知识教案 · 医疗 · Veyra');
  expect(await desk.hook()).toContain('领域=医疗 / 甲方=Veyra');

  await desk.press('识别错了');
  await desk.choose('业务线', '无');
  await desk.press('保存');
  await expect(page.getByRole('article')).toContainText('不是立项');
  expect(await desk.hook()).toBe('');

  await desk.press('取消纠正');
  await expect.poll(() => desk.hook()).toContain('领域=法律 / 甲方=LegalCo');
});
