import { Account } from './account';
import { firstAdmin } from './club';
import { Clerk, expect, MARKUP, test } from './office';

test('a purchase is charged back from the console, and a break takes the store away', async ({
  arrive,
  ownServer,
}) => {
  await ownServer.start({ PISTI_STORE_URL: 'https://shop.example.org/?player={account_id}' });
  const [admin, baseURL] = [await firstAdmin(ownServer), ownServer.url];
  const account = await new Account(baseURL).signUp('Zeynep');
  await admin.post(`/staff/players/${account.id}/grants`, { key: 'order', amount: 2500 });
  const player = await arrive({ ...account.at('/wallet'), baseURL });
  const store = player.page.getByRole('link', { name: 'Get chips in the store' });
  await expect(store).toHaveAttribute('href', `https://shop.example.org/?player=${account.id}`);
  await player.expectAccessible();

  const desk = { path: `/staff/players/${account.id}`, viewport: { width: 1440, height: 900 } };
  const boss = new Clerk((await arrive({ ...desk, baseURL })).page, 'ocakci');
  await boss.signIn();
  await boss.row('+2,500').getByRole('button').click();
  await boss.field('Note').fill(MARKUP);
  await boss.button('Take them back').click();
  await expect(boss.row('+2,500')).toContainText('Reversed');
  await boss.expectMarkupAsText();

  await expect(player.text('Taken back by the house')).toBeVisible();
  await expect(player.text(MARKUP)).toBeVisible();
  await account.post('/me/break', { days: 1 });
  await expect(store).toHaveCount(0);
});
