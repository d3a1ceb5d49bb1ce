import { readFileSync } from 'node:fs';
import { expect, test } from './office';

test('an admin reads the figures, downloads them, and finds a player by part of a name', async ({
  member,
  hire,
}) => {
  const account = await member('Şükrü');
  await account.abandonAMatch('kahvehane');
  const clerk = await hire('admin', '/staff/figures');
  const { page } = clerk;
  const panel = (name: string) =>
    page.locator('section').filter({ has: page.getByRole('heading', { name, exact: true }) });

  await expect(async () => {
    await clerk.button('Refresh').click();
    await expect(panel('Matches').locator('canvas')).toBeVisible({ timeout: 2000 });
  }).toPass();
  await page.getByRole('radio', { name: '7 days' }).check();
  await panel('Matches').getByText('Show as a table').click();
  await expect(panel('Matches').getByRole('rowheader')).toHaveCount(7);
  await expect(panel('House accounts').getByRole('rowheader', { name: 'Welcome' })).toBeVisible();
  await clerk.expectAccessible();
  const [file] = await Promise.all([
    page.waitForEvent('download'),
    clerk.button('Chips as CSV').click(),
  ]);
  expect(readFileSync(await file.path(), 'utf8')).toContain(',house:welcome,');

  await clerk.link('Players').click();
  await clerk.field('Part of a name').fill(account.name.replace('Şükrü', 'UKRU'));
  await page.keyboard.press('Enter');
  await expect(page.getByText('1 player', { exact: true })).toBeVisible();
  await clerk.expectAccessible();
  await clerk.link(account.name).click();
  await expect(page.getByRole('heading', { name: account.name })).toBeVisible();
  await page.goBack();
  await expect(page.getByText('1 player', { exact: true })).toBeVisible();
});
