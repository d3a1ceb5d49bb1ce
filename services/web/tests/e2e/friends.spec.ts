import { expect, goTo, rowWith, test } from './club';

test('two players become friends, and one brings the other into a private room', async ({
  arrive,
  member,
}) => {
  const [first, second] = await Promise.all([member('İpek'), member('Işık')]);
  const me = await arrive(first.at('/friends'));
  const ask = async (name: string) => {
    await me.page.getByLabel('Their username').fill(name);
    await me.button('Send a request').click();
  };
  await ask('no_such_player_here');
  await expect(me.page.getByRole('alert')).toHaveText('Nobody has that name.');
  await ask(` ${second.name.toUpperCase()} `);
  await expect(me.button(`Withdraw: ${second.name}`)).toBeVisible();

  const friend = await arrive(second.at('/'));
  await goTo(friend, 'Friends (1 waiting)');
  await friend.button(`Accept: ${first.name}`).click();
  await expect(rowWith(friend, first.name)).toContainText('Online');
  await friend.button(`Invite: ${first.name}`).click();
  await expect(rowWith(friend, first.name)).toContainText('Invited');

  await expect(me.text(`${second.name} invites you to a game`)).toBeVisible();
  await me.expectAccessible();
  await first.call('DELETE', `/invitations/${friend.page.url().split('/').at(-1)}`);
  await expect(rowWith(friend, first.name)).toContainText('Declined');
  await friend.button(`Ask again: ${first.name}`).click();
  await expect(rowWith(friend, first.name)).toContainText('Invited');
  await me.button('Join').click();
  await expect(friend.button('Start the match')).toBeVisible();
  await me.button('Leave the room').click();
  await expect(me.button('Quick Play')).toBeVisible();

  await goTo(me, 'Friends');
  await me.button(`Remove from friends: ${second.name}`).click();
  await me.button('Remove from friends').click();
  await expect(me.text('Add your friends by name.')).toBeVisible();
});

test('a player who was blocked at a table can be unblocked', async ({ arrive, member }) => {
  const [account, other] = await Promise.all([member('Nur'), member('Kaba')]);
  const { code } = await account.post('/rooms', { players: 2, rules: 'cafe' });
  await other.post(`/rooms/${code}/join`);
  const { table_id } = await account.post(`/rooms/${code}/start`);
  await expect(() => account.put(`/tables/${table_id}/blocks/1`)).toPass();
  await account.post(`/tables/${table_id}/leave`);
  await expect.poll(async () => (await account.get('/queue')).table_id).toBeNull();
  const me = await arrive(account.at('/friends'));
  await me.button(`Unblock: ${other.name}`).click();
  await expect(me.text('You have blocked nobody.')).toBeVisible();
});
