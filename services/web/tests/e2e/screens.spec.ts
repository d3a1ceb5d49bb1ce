import type { Route } from '@playwright/test';
import { expect, goTo, test } from './club';
import { freshName } from './fixtures';
import type { Player } from './player';

const SCREENS = [
  '/lounges',
  '/wallet',
  '/account',
  '/account/looks',
  '/account/profile',
  '/account/security',
  '/limits',
  '/history',
  '/shared',
  '/league',
  '/leaderboard',
  '/tournaments',
  '/friends',
  '/community',
];

/** As the browser's own Back button does, which is much quicker than loading the app again. */
async function show({ page }: Player, path: string) {
  const before = await page.title();
  await page.evaluate((to) => {
    history.pushState(null, '', to);
    dispatchEvent(new PopStateEvent('popstate'));
  }, path);
  await expect(page).not.toHaveTitle(before);
}

for (const [colorScheme, locale, width] of [
  ['light', 'tr-TR', 320],
  ['dark', 'en-GB', 1024],
] as const) {
  test(`every screen is accessible and fits ${width} pixels, in ${colorScheme} and ${locale}`, async ({
    admin,
    arrive,
    member,
  }) => {
    test.slow();
    const account = await member('Şehzade_Mustafa_Çelebi_Ha');
    const table = await account.abandonAMatch('kahvehane');
    const { tournament_id } = await admin.post('/staff/tournaments', {
      key: freshName('key'),
      format: 'knockout',
      starts_at_ms: Date.now() + 86_400_000,
      prizes: [5000, 2500],
    });
    await account.post(`/tournaments/${tournament_id}/entry`);
    const me = await arrive({
      ...account.at('/'),
      colorScheme,
      locale,
      viewport: { width, height: 640 },
    });
    await expect(me.page.getByRole('heading', { level: 1 })).toBeVisible();
    for (const path of [...SCREENS, `/history/${table}`, `/tournaments/${tournament_id}`]) {
      await test.step(path, async () => {
        await show(me, path);
        await expect(me.page.locator('[aria-busy=true], [role=alert]')).toHaveCount(0);
        await me.expectAccessible();
        expect(await me.page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
      });
    }
  });
}

test('every screen says when the server is out of reach', async ({ arrive, member }) => {
  const me = await arrive((await member('Uzak')).at('/'));
  await me.page.route('**/v1/**', (route) => route.abort());
  await me.page.routeWebSocket('**/v1/me/stream*', (socket) => socket.close());
  await me.page.reload();
  await expect(me.button('Quick Play')).toBeVisible();
  for (const path of SCREENS) {
    await show(me, path);
    await expect(me.text('The server cannot be reached.'), path).toBeVisible();
  }
});

test('a screen shows its wait, then a failure, and mends by itself', async ({ arrive, member }) => {
  const me = await arrive((await member('Sabır')).at('/'));
  const asked = new Promise<Route>(
    (resolve) => void me.page.route('**/v1/league/board*', resolve, { times: 1 }),
  );
  await goTo(me, 'League');
  const route = await asked;
  await expect(me.page.getByRole('status').filter({ hasText: 'Loading…' })).toHaveCount(1);
  await me.page.clock.install();
  await me.page.clock.pauseAt(Date.now() + 3_600_000);
  await route.fulfill({ status: 502, body: 'Bad gateway' });
  await expect(me.page.getByRole('alert')).toContainText('The server is busy.');
  await me.page.clock.runFor(5000);
  await expect(me.text('puts you in a group for this week')).toBeVisible();
});
