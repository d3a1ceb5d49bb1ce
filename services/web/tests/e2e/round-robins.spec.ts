import { expect, test } from './club';
import { freshName } from './fixtures';

test('a season’s player follows the cross table, and gives up a round', async ({
  arrive,
  member,
  admin,
}) => {
  const people = await Promise.all([member('Deniz'), member('Oğuz'), member('Selin')]);
  const [account, second] = people;
  let leadMs = 500;
  let path = '';
  // All must be in before the start, so a slow machine tries again with a later one.
  await expect(async () => {
    if (path) await admin.post(`/staff${path}/cancellation`);
    const { tournament_id: id } = await admin.post('/staff/tournaments', {
      key: freshName('key'),
      format: 'round_robin',
      days_between_nights: 7,
      starts_at_ms: Date.now() + (leadMs *= 2),
    });
    path = `/tournaments/${id}`;
    for (const one of people) await one.post(`${path}/entry`);
  }).toPass();
  await expect.poll(async () => (await account.get(path)).entry.status).toBe('playing');

  // The first to enter has the first bye, and then meets the third and the second.
  const me = await arrive(account.at(path));
  const table = me.page.getByRole('table', { name: 'Standings and cross table' });
  const myRow = table
    .getByRole('row')
    .filter({ has: me.page.getByRole('link').filter({ hasText: account.name }) });
  await expect(myRow).toContainText('Round 3: Not played');
  await second.post(`${path}/absences`, { round: 3 });
  await expect(myRow).toContainText('Round 3: Won');
  await me.page.getByLabel('My matches').check();
  await expect(me.text('You have a bye.')).toBeVisible();
  await me.expectAccessible();

  await me.button('Withdraw').click();
  const question = me.page.getByRole('dialog');
  await expect(question).toContainText('you get no place and no prize');
  await question.getByRole('button', { name: 'Cancel' }).click();
  await me.awaitNoDialog();

  await me.button('I can’t come to round 2').click();
  await expect(question).toContainText('Your opponent wins this match');
  await question.getByRole('button', { name: 'Miss this round' }).click();
  await expect(myRow).toContainText('Round 2: Missed');
});
