import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from './desk.ts';

test('search, filters and the preview follow the keyboard and the files', async ({ desk }) => {
  const filler = Array.from({ length: 40 }, (_, at) => `## 第 ${at} 节\n\n照常进行。\n`).join('\n');
  desk.write('教训/手册.md', `# 交付手册\n\n${filler}\n## 打包\n\n压缩包必须加密。\n\n${filler}`);
  const page = await desk.start();
  const options = page.getByRole('listbox', { name: '教训' }).getByRole('option');
  const preview = page.getByRole('region', { name: '教训内容' });
  await page.keyboard.press('ControlOrMeta+2');
  await expect(options).toHaveCount(5);
  await page.keyboard.press('ArrowDown');
  await expect(options.nth(1)).toHaveAttribute('aria-selected', 'true');

  await page.keyboard.type('压缩包加密');
  await expect(options.first()).toContainText('打包');
  await expect(preview.getByText('压缩包必须加密')).toBeInViewport();
  await expect(preview.getByRole('heading', { name: '交付手册' })).not.toBeInViewport();
  await desk.press('用编辑器打开');
  await expect.poll(desk.opened).toEqual([`openPath ${join(desk.lessons, '手册.md')}`]);
  await page.keyboard.press('ControlOrMeta+f');
  await page.keyboard.press('Escape');

  await desk.choose('领域', '医疗');
  await expect(options).toHaveText([/病历先脱敏/]);
  await desk.press('清除筛选');
  await desk.choose('甲方', '华岳金融');
  await expect(options).toHaveText([/周五封板/]);
  await desk.press('清除筛选');

  rmSync(join(desk.lessons, '机房.md'));
  await expect(options).toHaveCount(4);
  desk.write('教训/坏.md', Buffer.from([0, 1, 2, 0, 0, 0, 255]));
  await desk.press('1 项未收录');
  await expect(page.getByRole('dialog')).toContainText('坏.md');
});

test('unfinished pinyin is not searched for, and its keys stay with the input method', async ({ desk }) => {
  const page = await desk.start();
  await desk.go('教训');
  const options = page.getByRole('option');
  await expect(options).toHaveCount(4);
  const input = await desk.app.context().newCDPSession(page);
  await input.send('Input.imeSetComposition', { text: 'bing li', selectionStart: 7, selectionEnd: 7 });
  await expect(page.getByRole('searchbox')).toHaveValue('bing li');
  await page.getByRole('searchbox').dispatchEvent('keydown', { key: 'ArrowDown', isComposing: true });
  // The app answers in order, so a search for the pinyin would have come back by now.
  await desk.call('search', { query: 'bing li' });
  await expect(options).toHaveCount(4);
  await expect(options.first()).toHaveAttribute('aria-selected', 'true');

  await input.send('Input.insertText', { text: '病历' });
  await expect(options).toHaveText([/病历先脱敏/]);
  await expect(page.getByRole('searchbox')).toHaveValue('病历');
});

test('later briefings obey a pin, hiding and retiring', async ({ desk }) => {
  const page = await desk.start();
  const preview = page.getByRole('region', { name: '教训内容' });
  const open = async (title) => {
    await page.getByRole('option', { name: title }).click();
    await expect(preview.getByRole('heading', { name: title })).toBeVisible();
  };
  expect(await desk.hook()).not.toContain('机房断电');
  await desk.go('教训');

  await open('机房断电');
  await desk.press('置顶');
  await desk.press('法律');
  await desk.press('保存');
  await expect(preview).toContainText('置顶于 法律');
  expect(await desk.hook()).toMatch(/\[1\].*机房断电/);

  await open('法律教案的法条要核对版本');
  await desk.press('隐藏');
  await expect(preview).toContainText('已隐藏');
  expect(await desk.hook()).not.toContain('已废止的法条');
  await desk.press('取消隐藏');
  await expect.poll(() => desk.hook()).toContain('已废止的法条');

  await desk.press('停用');
  await expect(preview).toContainText('已停用');
  expect(readFileSync(join(desk.lessons, '法条.md'), 'utf8')).toContain('retired: true');
  await page.getByRole('button', { name: '撤销' }).click();
  await expect(preview).not.toContainText('已停用');
  expect(await desk.hook()).toContain('已废止的法条');
});
