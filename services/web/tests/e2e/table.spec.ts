import { Account } from './account';
import { expect, test } from './fixtures';

test('from the opening of its socket to the checked deal, a seated client makes no request', async ({
  arrive,
}) => {
  const me = await arrive();
  const requests: string[] = [];
  me.page.on('websocket', (socket) => {
    if (socket.url().includes('/tables/'))
      me.page.on('request', (request) => requests.push(request.url()));
  });
  await me.enterAsGuest('Quick Play');
  await me.playOut();

  await expect(me.text('The deal was fair')).toBeVisible();
  await expect(me.text(/you now have/)).toBeVisible();
  expect(requests.filter((url) => url.includes('/v1/'))).toEqual([]);
});

test('a player whose seat is lost is told why and at what cost, and later the result', async ({
  arrive,
  ownServer,
}) => {
  await ownServer.start({ PISTI_BOT_FILL_SECONDS: '600' });
  const [leaver, rival] = [new Account(ownServer.url), new Account(ownServer.url)];
  for (const one of [leaver, rival]) {
    await one.signUp('Nur');
    await one.post('/queue', { players: 2, rules: 'classic', lounge: 'kahvehane' });
  }
  const [id] = await Promise.all([leaver.sit(), rival.sit()]);
  await leaver.post(`/tables/${id}/leave`);

  const me = await arrive({ ...leaver.at(`/t/${id}`), baseURL: ownServer.url });
  await expect(me.text('You left the table, and a bot took your seat.')).toBeVisible();
  await expect(me.text('your stake of 500 chips')).toBeVisible();
  await me.expectAccessible();

  const stayer = await arrive({ ...rival.at(`/t/${id}`), baseURL: ownServer.url });
  await stayer.button('Leave the table').click();
  const warning = stayer.page.getByRole('dialog');
  await expect(warning).toContainText(/500 chips.*Sultan Points/);
  await warning.getByRole('button', { name: 'Leave the table' }).click();
  await expect(me.page.getByRole('dialog')).toContainText(
    'You left the table, and a bot took your seat.',
  );
});

test('an unfinished practice is given up only when the player says so', async ({ arrive }) => {
  const me = await arrive({ settings: { oneTap: true } });
  await me.button('Play the bots').click();
  await me.awaitTurn();
  await me.cards().first().click();
  await expect(me.cards()).toHaveCount(3);
  await me.awaitTurn();
  await me.button('Hint').press('Enter');
  await expect(me.button('Hint')).toBeFocused();
  const held = await me.cardNames();

  await me.link('Back to the lobby').click();
  await me.button('Play the bots').click();
  await me.expectAccessible();
  await me.button('Go back to it').click();
  await expect.poll(me.cardNames).toEqual(held);

  await me.link('Back to the lobby').click();
  await me.enterAsGuest('Open a room');
  await me.button('Leave the room').click();
  await me.button('Play the bots').click();
  await me.button('End it and go on').click();
  await me.button('Leave the table').click();
  await me.link('Continue later').click();
  await me.button('Open a room').click();
  await me.button('End it and go on').click();
  await expect(me.button('Leave the room')).toBeVisible();
});
