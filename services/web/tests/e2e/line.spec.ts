import { Account } from './account';
import { expect, rowWith, test } from './club';
import { freshName } from './fixtures';
import { seatTogether } from './office';
import type { Player } from './player';

/** From now on, what the page asks of the API. */
function requestsOf({ page }: Player): string[] {
  const paths: string[] = [];
  page.on('request', (request) => {
    const { pathname } = new URL(request.url());
    if (pathname.startsWith('/v1/')) paths.push(pathname);
  });
  return paths;
}

test('news comes with no request, is read on every device at once, and stays in the inbox', async ({
  arrive,
  member,
  admin,
}) => {
  const [account, friend] = await Promise.all([member('Sevgi'), member('Kerem')]);
  const [phone, laptop] = await Promise.all([
    arrive(account.at('/')),
    arrive(account.at('/rules')),
  ]);
  await expect(phone.link('Wallet 10,000 (the daily bonus is waiting)')).toBeVisible();
  const requests = requestsOf(phone);

  await admin.post(`/staff/players/${account.id}/grants`, { key: freshName('key'), amount: 750 });
  await expect(phone.text('You were given 750 chips')).toBeVisible();
  await expect(phone.link('Wallet 10,750 (the daily bonus is waiting)')).toBeVisible();
  await expect(laptop.link('Inbox (1 unread)')).toBeVisible();
  await phone.button('Close: You were given 750 chips').click();
  await expect(laptop.link('Inbox')).toBeVisible();

  await laptop.link('Inbox').click();
  await expect(rowWith(laptop, 'You were given 750 chips')).toBeVisible();
  await friend.post('/friends/requests', { username: account.name });
  await expect(rowWith(laptop, `${friend.name} wants to be your friend`)).toContainText('New');
  await expect(phone.link('Friends (1 waiting)')).toBeVisible();
  await laptop.expectAccessible();
  expect(requests).toEqual([]);
});

test('a player who comes back is told that a bot took the seat, and what that cost', async ({
  arrive,
  ownServer,
}) => {
  await ownServer.start({ PISTI_SEAT_HOLD_SECONDS: '2' });
  const account = await new Account(ownServer.url).signUp('Yolcu');
  await account.post('/queue', { players: 2, rules: 'classic', lounge: 'kahvehane' });
  await account.sit();
  await expect.poll(async () => (await account.get('/me/notices')).unread).toBe(1);

  const me = await arrive({ ...account.at('/'), baseURL: ownServer.url });
  await expect(me.text('You were away too long, so a bot took your seat')).toBeVisible();
  await expect(me.text('cost you your stake of 500 chips')).toBeVisible();
  await me.expectAccessible();
});

test('a seated player makes no request, and can answer a notice over a dialog', async ({
  arrive,
  member,
  admin,
}) => {
  const [account, rival] = await Promise.all([member('Tuna'), member('Meriç')]);
  const me = await arrive(account.at('/'));
  await expect(me.link('Inbox')).toBeVisible();
  await expect(me.page.getByRole('link', { name: /^Wallet 10,000/ })).toBeVisible();
  const requests = requestsOf(me);
  const table = await seatTogether(rival, account);
  await expect(me.page).toHaveURL(`/t/${table}`);
  await rival.post(`/tables/${table}/leave`);
  await me.playOut();

  await admin.put(`/staff/players/${account.id}/vip`, { until_ms: Date.now() + 86_400_000 });
  await me.button('Close: You are a VIP').click();
  await expect(me.result()).toBeVisible();
  expect(requests).toEqual([]);
});
