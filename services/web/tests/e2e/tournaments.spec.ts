import type { ApiCaller } from './api-caller';
import { expect, goTo, rowWith, test } from './club';
import { freshName } from './fixtures';

const MINUTE_MS = 60_000;

async function arrange(admin: ApiCaller, startsInMs: number, terms: object = {}) {
  const name = freshName('Kupa');
  const { tournament_id: id } = await admin.post('/staff/tournaments', {
    key: freshName('key'),
    name,
    format: 'knockout',
    starts_at_ms: Date.now() + startsInMs,
    prizes: [5000, 2500],
    ...terms,
  });
  return { name, path: `/tournaments/${id}` };
}

test('two players pair up by a link, and one is told what a break or withdrawing does to the other', async ({
  arrive,
  member,
  admin,
}) => {
  const { name, path } = await arrange(admin, 60 * MINUTE_MS, { players: 4 });
  const [first, second] = await Promise.all([member('İrem'), member('Can')]);
  const me = await arrive(first.at('/tournaments'));
  await me.page.getByRole('link', { name }).click();
  await me.button('Invite a partner').click();
  const partner = await arrive(
    second.at(await me.page.getByLabel('Link for your partner').inputValue()),
  );
  await partner.button('Enter as their partner').click();
  await expect(partner.text(`Your partner: ${first.name}`)).toBeVisible();
  await expect(me.text(`Your partner: ${second.name}`)).toBeVisible();
  await me.expectAccessible();

  await partner.page.goto('/limits');
  await partner.button('Take a break').click();
  await expect(rowWith(partner, name)).toContainText(`Your pair with ${first.name} ends.`);
  await partner.expectAccessible();

  await me.button('Withdraw').click();
  const question = me.page.getByRole('dialog');
  await expect(question).toContainText(`Your pair with ${second.name} ends`);
  await question.getByRole('button', { name: 'Withdraw' }).click();
  await expect(me.button('Enter alone')).toBeVisible();
  expect((await second.get(path)).entry.partner).toBeNull();
});

test('a points tournament that is under way takes an entry and counts a match', async ({
  arrive,
  member,
  admin,
}) => {
  const { path } = await arrange(admin, -MINUTE_MS, {
    format: 'points',
    ends_at_ms: Date.now() + 60 * MINUTE_MS,
  });
  const [account, rival] = await Promise.all([member('Selin'), member('Umut')]);
  const me = await arrive(account.at(path));
  await me.button('Enter').click();
  await expect(me.text('Your matches count now.')).toBeVisible();
  await rival.post(`${path}/entry`);
  await rival.abandonAMatch();
  await expect(me.page.getByRole('row', { name: rival.name })).toContainText('1 match');
});

test('an entrant is asked to check in, on whatever screen they are', async ({
  arrive,
  member,
  admin,
}) => {
  const account = await member('Barış');
  const starts_at_ms = Date.now() + 60 * MINUTE_MS;
  let leadMs = 250;
  let path = '';
  // Whoever enters once check-in has opened is checked in by that, so a slow machine tries again.
  await expect(async () => {
    leadMs *= 2;
    ({ path } = await arrange(admin, 0, { starts_at_ms, check_in_at_ms: Date.now() + leadMs }));
    expect((await account.post(`${path}/entry`)).entry.status).toBe('registered');
  }).toPass();
  await expect.poll(async () => (await account.get(path)).status).toBe('check_in');
  const me = await arrive(account.at('/'));
  await me.button('Check in').click();
  await expect.poll(async () => (await account.get(path)).entry.status).toBe('checked_in');
});

test('a player is taken to their match in a knock-out, and sees the bracket and the prize', async ({
  arrive,
  member,
  admin,
}) => {
  test.slow();
  const [account, rival] = await Promise.all([member('Deniz'), member('Oğuz')]);
  const me = await arrive(account.at('/rules'));
  await me.awaitFollowing();
  let leadMs = 1000;
  let cup = { name: '', path: '' };
  // Both must be in before the start, so a slow machine tries again with a later one.
  await expect(async () => {
    cup = await arrange(admin, (leadMs *= 2));
    for (const one of [account, rival]) await one.post(`${cup.path}/entry`);
  }).toPass();
  const table = await rival.sit();
  await expect(me.page).toHaveURL(`/t/${table}`);
  await rival.post(`/tables/${table}/leave`);
  await me.playOut();
  await expect(me.result()).toContainText('You won by forfeit');
  await expect(me.result()).toContainText('You won the tournament!');

  await me.page.goto(`/history/${table}`);
  await expect(me.page.getByRole('heading', { name: 'Won by forfeit' })).toBeVisible();
  await me.button('Block').click();
  await expect(me.button('Unblock')).toBeVisible();
  await me.expectAccessible();

  await me.page.goto('/');
  await goTo(me, 'Tournaments');
  await me.page.getByLabel('Mine').check();
  await me.page.getByRole('link', { name: cup.name }).click();
  await expect(me.text('You came 1st. Your prize: 5,000 chips.')).toBeVisible();
  await expect(rowWith(me, rival.name)).toContainText(`${account.name} won`);
  await me.expectAccessible();
});

test('a player at another table sees the call and what leaving costs, and goes to the match', async ({
  arrive,
  member,
  admin,
}) => {
  const [account, rival] = await Promise.all([member('Sıla'), member('Kerem')]);
  await account.post('/practice', { players: 2, rules: 'classic', target: 101, level: 'easy' });
  let leadMs = 1000;
  let path = '';
  await expect(async () => {
    ({ path } = await arrange(admin, (leadMs *= 2)));
    for (const one of [account, rival]) await one.post(`${path}/entry`);
  }).toPass();
  const [me, waiting] = await Promise.all([arrive(account.at(path)), arrive(rival.at(path))]);
  await expect(waiting.text('Your opponent is still at another table.')).toBeVisible();
  const call = me.page.locator('section', { hasText: 'Your next match' });
  await expect(call.getByRole('timer')).toHaveText(/Time left [1-5]:\d\d/);
  await me.expectAccessible();

  await waiting.awaitFollowing();
  await call.getByRole('button', { name: 'Go to the match' }).click();
  await expect(me.page.getByRole('dialog')).toContainText('Leaving ends your practice.');
  await me.button('Leave it and go').click();
  const table = await rival.sit();
  for (const { page } of [me, waiting]) await expect(page).toHaveURL(`/t/${table}`);
});

test('a winner who has not played is told that a match against the computer is to come', async ({
  arrive,
  member,
  admin,
}) => {
  const [account, rival] = await Promise.all([member('Ece'), member('Hilmi')]);
  let leadMs = 1000;
  let path = '';
  await expect(async () => {
    ({ path } = await arrange(admin, (leadMs *= 2)));
    for (const one of [account, rival]) await one.post(`${path}/entry`);
  }).toPass();
  await expect(async () => {
    await rival.post(`/tables/${(await rival.get('/queue')).table_id}/leave`);
  }).toPass({ intervals: [100] });
  await expect.poll(async () => (await account.get(path)).entry.roll_call).toBe(true);
  const me = await arrive(account.at(path));
  await expect(me.text('No opponent is left.')).toBeVisible();
});
