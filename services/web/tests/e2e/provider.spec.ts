import { Account, PASSWORD } from './account';
import { test as base, expect } from './fixtures';
import type { Player } from './player';
import { StudioProvider } from './provider';

const test = base.extend<{ studio: StudioProvider }>({
  studio: async ({ ownServer }, use) => {
    const studio = new StudioProvider();
    await studio.serve(ownServer);
    await use(studio);
    studio.stop();
  },
});

async function signInAtStudio(player: Player, subject: string) {
  await player.page.getByLabel('Ay Oyun account').fill(subject);
  await player.button('Let me in').click();
}

test('a studio’s player arrives, comes back, and is told when the provider is down', async ({
  arrive,
  ownServer,
  studio,
}) => {
  const portal = `${ownServer.url}/sign-in/provider?next=/account/security`;
  const ada = await arrive({ path: portal, serviceWorkers: 'allow' });
  const { page } = ada;
  await ada.button('Cancel').click();
  await expect(page.getByRole('alert')).toContainText('cancelled');
  // From here on it is the service worker that answers the way back.
  await page.evaluate(() => navigator.serviceWorker.ready);
  await ada.button('Start again').click();
  await signInAtStudio(ada, 'Ada_K');

  await expect(page.getByLabel('Username')).toHaveValue('Ada_K');
  expect(page.url() + (await page.content())).not.toContain('code=');
  await expect(page.getByLabel('Password')).toHaveCount(0);
  await ada.expectAccessible();
  await page.getByLabel('Date of birth').fill('1990-05-17');
  await page.getByLabel('I accept the Terms').check();
  await page.getByLabel('Username').press('Enter');
  await expect(ada.text('It is your only way in')).toBeVisible();

  await page.evaluate(() => localStorage.removeItem('pisti.token'));
  await page.goto(`${ownServer.url}/sign-in/provider?code=theirs&state=theirs`);
  await expect(page.getByRole('alert')).toContainText('not begun in this browser');
  await page.goto(`${ownServer.url}/account`);
  await ada.link('Continue with Ay Oyun').click();
  await expect(page.getByRole('heading', { name: 'Ada_K' })).toBeVisible();

  const can = await arrive({ path: '/account/security', baseURL: ownServer.url });
  await can.enterAsGuest('Look around as a guest');
  await can.button('Link to Ay Oyun').click();
  await signInAtStudio(can, 'Ada_K');
  await expect(can.text('already has a player here')).toBeVisible();

  studio.stop();
  await ownServer.kill();
  await ownServer.start(studio.settings);
  await can.page.reload();
  await expect(can.page.getByRole('alert')).toContainText('sign-in service is not answering');
  await page.reload();
  await expect(page.getByRole('heading', { name: 'Ada_K' })).toBeVisible();
});

test('a member links and unlinks, and a player with no password confirms at the provider', async ({
  arrive,
  ownServer,
  studio,
}) => {
  const member = await new Account(ownServer.url).signUp('Deniz');
  const deniz = await arrive({ ...member.at('/account/security'), baseURL: ownServer.url });
  const { page } = deniz;
  await deniz.button('Link to Ay Oyun').click();
  await signInAtStudio(deniz, 'deniz');
  await page.getByLabel('Your password').fill(PASSWORD);
  await deniz.button('Link to Ay Oyun').click();
  await deniz.button('Unlink').waitFor();
  const linked = { issuer: studio.settings.PISTI_OIDC_ISSUER, subject: 'deniz' };
  expect((await member.get('/me/oidc')).link).toMatchObject(linked);
  await deniz.button('Unlink').click();
  await page.getByRole('dialog').getByLabel('Your password').fill(PASSWORD);
  await page.keyboard.press('Enter');
  await expect(deniz.button('Link to Ay Oyun')).toBeVisible();

  const ece = await arrive({ path: '/account/security', baseURL: ownServer.url });
  await ece.enterAsGuest('Look around as a guest');
  await ece.button('Link to Ay Oyun').click();
  await signInAtStudio(ece, 'Ece_Y');
  await ece.page.getByLabel('Date of birth').fill('1990-05-17');
  await ece.page.getByLabel('I accept the Terms').check();
  // As if her session had begun over ten minutes ago.
  const stale = { link: { issuer: '', subject: '', linked_at_ms: 0 }, recent_for_seconds: 0 };
  await ece.page.route('**/v1/me/oidc', (route) =>
    route.request().method() === 'GET' ? route.fulfill({ json: stale }) : route.continue(),
  );
  await ece.page.getByLabel('Username').press('Enter');
  await ece.button('Confirm with Ay Oyun').first().click();
  await ece.page.getByLabel('Ay Oyun account').waitFor();
  await ece.page.unrouteAll();
  await signInAtStudio(ece, 'Ece_Y');
  await expect(ece.text('Confirmed')).toBeVisible();
  await ece.page.getByLabel('New password').fill(PASSWORD);
  await ece.button('Set a password').click();
  await expect(ece.button('Unlink')).toBeVisible();
});
