import type { Locator } from '@playwright/test';
import { expect, goTo, test } from './club';
import { freshName } from './fixtures';
import { seatTogether } from './office';

const boxOf = async (element: Locator) => (await element.boundingBox())!;

test('a call at a table is covered by nothing, and its question outlasts a dialog', async ({
  arrive,
  member,
  admin,
}) => {
  const [account, other, rival] = await Promise.all([
    member('Su'),
    member('WM'.repeat(6)),
    member('Alp'),
  ]);
  const table = await seatTogether(other, account);
  const me = await arrive(account.at(`/t/${table}`));
  const { page } = me;
  await me.button('Chat').click();
  const messages = page.getByRole('group', { name: 'Messages' });
  const { height } = await boxOf(messages);

  let leadMs = 500;
  let path = '';
  // Both must be in before the start, so a slow machine tries again with a later one.
  await expect(async () => {
    const starts_at_ms = Date.now() + (leadMs *= 2);
    const terms = { key: freshName('key'), format: 'knockout', starts_at_ms, prizes: [] };
    path = `/tournaments/${(await admin.post('/staff/tournaments', terms)).tournament_id}`;
    for (const one of [account, rival]) await one.post(`${path}/entry`);
  }).toPass();
  const calls = page.getByRole('complementary', { name: 'Calls and notices' });
  await expect(me.button('Go to the match')).toBeVisible();
  // The chat's lines give up their room to the card.
  await expect.poll(async () => (await boxOf(messages)).height).toBeLessThan(height / 2);

  // The widest of names must not make a dialog scroll sideways.
  await me.text('Mute, block or report').click();
  await me.button('Report').click();
  const report = page.getByRole('dialog', { name: other.name });
  expect(await report.evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
  await report.getByRole('button', { name: 'Close', exact: true }).click();
  await me.button('Close').click();

  // The toast is measured while it is empty, since its words pass by themselves.
  await expect
    .poll(async () => {
      const [cards, toast] = [await boxOf(calls), await boxOf(page.locator('.notice'))];
      return toast.y - cards.y - cards.height;
    })
    .toBeGreaterThanOrEqual(0);

  await me.button('Go to the match').click();
  const question = page.getByRole('dialog', { name: 'Leave your other table?' });
  await expect(question).toBeVisible();
  // As at the end of a hand.
  await me.button(/^Score sheet:/).dispatchEvent('click');
  await expect(page.locator('dialog:modal')).toHaveCount(2);
  await question.getByRole('button', { name: 'Cancel' }).click();

  await page.goto(path);
  await expect(me.link('Back to the other table')).toHaveAttribute('href', `/t/${table}`);
  await goTo(me, 'Friends');
  await expect(me.link('Return')).toBeVisible();
  await page.goBack();
  await expect(me.link('Back to the other table')).toBeVisible();
  await expect(me.link('Return')).toHaveCount(0);
});

test('a player whose practice waits can take up an invitation that is sent twice', async ({
  arrive,
  member,
}) => {
  const [account, friend] = await Promise.all([member('Naz'), member('Ata')]);
  await account.post('/friends/requests', { username: friend.name });
  await friend.post('/friends/requests', { username: account.name });
  await account.post('/practice', { players: 2, level: 'easy' });
  const { code } = await friend.post('/rooms', { players: 2 });
  const [{ friend_id }] = (await friend.get('/friends')).friends;
  const me = await arrive(account.at('/inbox'));
  const inbox = () => account.get('/me/notices');

  await expect(me.text('are now friends')).toBeVisible();
  for (const isAgain of [false, true]) {
    if (isAgain) await account.call('DELETE', `/invitations/${code}`);
    await expect(me.button('Join')).toHaveCount(0);
    const { seq } = await inbox();
    await friend.post(`/rooms/${code}/invitations`, { friend_id });
    await expect.poll(async () => (await inbox()).notices[0].seq).toBeGreaterThan(seq);
    // The open page reads each as it comes.
    await expect.poll(async () => (await inbox()).unread).toBe(0);
  }

  await me.button('Join').click();
  await me.button('End it and go on').click();
  await expect(me.button('Leave the room')).toBeVisible();
});
