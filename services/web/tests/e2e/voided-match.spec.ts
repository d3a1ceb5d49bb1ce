import { expect, rowWith, test } from './club';

test('a voided match shows no winner and no score in the history', async ({
  arrive,
  member,
  admin,
}) => {
  const account = await member('Nur');
  const id = await account.abandonAMatch();
  await expect(() => admin.post(`/staff/matches/${id}/void`, { reason: 'A fault.' })).toPass({
    timeout: 30_000,
  });
  await expect.poll(async () => (await account.get(`/matches/${id}`)).result).toBe('void');

  const me = await arrive(account.at('/history'));
  await expect(rowWith(me, 'Void')).toBeVisible();
  await expect(rowWith(me, 'Void')).not.toContainText(/\d – \d/);
  await rowWith(me, 'Void').click();
  await expect(me.text('Support voided this match. Nobody won it')).toBeVisible();
  await expect(me.text('Hands won')).toBeHidden();
});
