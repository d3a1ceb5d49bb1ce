import { Account } from './account';
import { expect, test } from './fixtures';

test('a player practises while waiting, and is called to a table under other rules', async ({
  arrive,
  ownServer,
}) => {
  await ownServer.start({ PISTI_BOT_FILL_SECONDS: '600' });
  const me = await arrive({ baseURL: ownServer.url });
  await me.enterAsGuest('Quick Play');
  await me.button('Wait for people, and practise').waitFor();
  await me.page.getByLabel('Any rule set will do').check();
  await me.expectAccessible();
  await me.button('Wait for people, and practise').click();
  await me.awaitTurn();
  const held = await me.cardNames();
  await expect(me.page.getByRole('link', { name: /Back to the queue/ })).toBeVisible();
  await me.expectAccessible();

  const other = await new Account(ownServer.url).signUp('Ece');
  await other.post('/queue', { players: 2, rules: 'cafe' });
  await Promise.all([
    expect(me.text('Your practice is saved. This table plays by Café rules.')).toBeVisible(),
    other.sit(),
  ]);
  await expect(me.text(other.name)).toBeVisible();

  await me.page.goto('/practice');
  await expect.poll(me.cardNames).toEqual(held);
});

test('a friend declines one challenge and accepts the next', async ({ arrive, serverUrl }) => {
  const [ada, can] = await Promise.all([
    new Account(serverUrl).signUp('Ada'),
    new Account(serverUrl).signUp('Çağan'),
  ]);
  await ada.post('/friends/requests', { username: can.name });
  await can.post('/friends/requests', { username: ada.name });
  const [me, friend] = [await arrive(ada.at('/friends')), await arrive(can.at('/'))];
  await me.awaitFollowing();
  async function challenge() {
    await me.button(`Challenge: ${can.name}`).press('Enter');
    await me.button('Send the challenge').waitFor();
    await me.expectAccessible();
    await me.button('Send the challenge').press('Enter');
    await expect(me.text(`Waiting for ${can.name}`)).toBeVisible();
    await expect(friend.text(`${ada.name} challenges you`)).toBeVisible();
  }

  await challenge();
  await friend.expectAccessible();
  await friend.button('Decline').click();
  await expect(friend.button('Decline')).toBeHidden();
  await expect(me.text(`${can.name} declined your challenge`)).toBeVisible();

  await challenge();
  await friend.button('Accept').click();
  for (const player of [me, friend]) await expect(player.cards()).toHaveCount(4);
});
