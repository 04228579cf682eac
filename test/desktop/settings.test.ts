import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, KICK_OFF, test } from './desk.ts';

test('settings take effect in the next briefing', async ({ desk }) => {
  const page = await desk.start();
  const flip = (name) => page.locator('label', { has: page.getByRole('switch', { name }) }).click();
  const forHuayue = () => desk.hook('给华岳做法律教案');
  expect(await forHuayue()).toContain('SecretHuayue1');
  await page.keyboard.press('ControlOrMeta+,');

  await desk.tab('简报内容');
  await page.getByRole('radio', { name: '0' }).click();
  await flip('在简报里写出 base token');
  await expect.poll(forHuayue).toMatch(/已有 base[^]*top 0/);
  await desk.press('打开规则文件');
  await expect.poll(desk.opened).toEqual([`openPath ${join(desk.home, 'rules.json')}`]);

  await desk.tab('登记表与 base');
  await desk.choose('建 base 的方式', '团队脚本');
  await page.getByLabel('命令，每行一个参数').fill('my tool\n\n--for\n{customer}\n');
  await desk.tab('常规');
  const saved = () => JSON.parse(readFileSync(join(desk.home, 'config.json'), 'utf8'));
  await expect.poll(() => saved().spawnCommand).toEqual(['my tool', '--for', '{customer}']);

  await desk.willChoose(desk.lessons);
  await desk.press('添加文件夹…');
  await expect.poll(() => desk.hook(KICK_OFF, desk.lessons)).toBe('');
  expect(await desk.hook()).toContain('LegalCo');
  await flip('暂停');
  await expect.poll(() => desk.hook()).toBe('');

  // Elsewhere the login items are the real user's, so they are left alone.
  if (process.platform === 'linux') {
    const entry = join(desk.env.XDG_CONFIG_HOME, 'autostart', 'ecc-intent.desktop');
    await flip('登录时启动');
    await expect.poll(() => existsSync(entry) && readFileSync(entry, 'utf8')).toContain('--hidden');
    await flip('登录时启动');
    await expect.poll(() => existsSync(entry)).toBe(false);
  }

  await page.getByRole('radio', { name: 'English' }).click();
  await expect(page.getByRole('navigation')).toContainText('Paused');
  await expect(page.locator('html')).toHaveAttribute('lang', 'en');
});

test('the health checks name each fault, and repair what they can', async ({ desk }) => {
  const page = await desk.start();
  await desk.go('设置');
  const hook = page.getByRole('region', { name: 'Claude Code' });
  await expect(hook).toContainText('钩子尚未注册');
  await desk.press('连接 Claude Code');
  await expect(hook).toContainText('已注册');

  desk.write(join(desk.home, 'config.json'), '{ "lessonCount": 99 }');
  await expect(page.getByRole('region', { name: '立项助手' })).toContainText('lessonCount');
  await expect(page.getByRole('navigation')).toContainText('有问题需要处理');
});
