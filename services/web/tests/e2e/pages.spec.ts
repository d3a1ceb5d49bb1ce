import { expect, test } from './fixtures';

test('a Turkish browser gets Turkish, and a change of language is kept', async ({ arrive }) => {
  const me = await arrive({ locale: 'tr-TR' });
  await expect(me.button('Hemen Oyna')).toBeVisible();
  await expect(me.page.locator('html')).toHaveAttribute('lang', 'tr');
  await me.button('EN: English').click();
  await me.page.reload();
  await expect(me.text(/Nothing here has money value. Bots may be seated/)).toBeVisible();
});

for (const colorScheme of ['light', 'dark'] as const) {
  test(`the pages are accessible and fit 320 pixels, in ${colorScheme}`, async ({ arrive }) => {
    const me = await arrive({ colorScheme, viewport: { width: 320, height: 640 } });
    for (const path of ['/rules', '/sign-up', '/']) {
      await me.page.goto(path);
      await expect(me.page.getByRole('heading', { level: 1 })).toBeVisible();
      await me.expectAccessible();
      expect(await me.page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
    }
    await me.button('Settings').click();
    await me.expectAccessible();
  });
}

test('a wrong address, room or table says so', async ({ arrive }) => {
  const me = await arrive({ path: '/nowhere' });
  await expect(me.text('There is no such page')).toBeVisible();
  await me.page.goto('/r/ZZZZZZ');
  await expect(me.text(/no room with this code/)).toBeVisible();
  await me.page.goto('/account');
  await me.enterAsGuest('Look around as a guest');
  await expect(me.link('Keep this account')).toBeVisible();
  await me.page.goto('/t/01k00000000000000000000000');
  await expect(me.text('You have no seat at this table.')).toBeVisible();
});
