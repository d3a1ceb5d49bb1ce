import { PASSWORD } from './account';
import { expect, freshName, test } from './fixtures';
import { Player } from './player';

test('a card played while the server is dead arrives when it is back, and the match ends proven', async ({
  arrive,
  ownServer,
}) => {
  await ownServer.start();
  const me = await arrive({ baseURL: ownServer.url, settings: { players: 4 } });
  await me.enterAsGuest('Quick Play');
  await me.play(5);
  await me.awaitTurn();
  const held = await me.cardNames();

  await ownServer.kill();
  await expect(me.text('Reconnecting…')).toBeVisible();
  await me.play(1);
  await ownServer.start();
  await me.awaitTurn();
  expect(await me.cardNames()).toEqual(held.slice(1));

  await me.playOut();
  await expect(me.text('The deal was fair')).toBeVisible();
});

test('an answer that the line has overtaken does not move the player', async ({ arrive }) => {
  const name = freshName('Efe');
  const me = await arrive({ path: '/sign-up' });
  const { page } = me;
  await me.signUp(name);
  const answerSignOut = await me.holdAnswers('DELETE', '**/v1/sessions/current');
  await me.link(name).click();
  await me.button('Sign out').click();
  await me.link('Sign in').click();
  await answerSignOut();
  await page.getByLabel('Username').fill(name);
  await page.getByLabel('Password').fill(PASSWORD);
  await me.button('Sign in').click();
  await expect(me.link(name)).toBeVisible();

  await page.goto('/');
  const answerQueue = await me.holdAnswers('POST', '**/v1/queue');
  await me.button('Quick Play').click();
  await me.awaitTurn();
  const visited: string[] = [];
  page.on('framenavigated', (frame) => visited.push(frame.url()));
  await answerQueue();
  await me.play(2);
  expect(visited).toEqual([]);
});

test('a second tab opens on the live table, and a lost link catches up', async ({ arrive }) => {
  const me = await arrive({ path: '/sign-up' });
  await me.signUp(freshName('Ömer'));
  await me.button('Play the bots').click();
  await me.awaitTurn();

  const tab = new Player(await me.page.context().newPage());
  let linkIsUp = true;
  let cut = () => {};
  await tab.page.routeWebSocket(/tables.*stream/, (socket) => {
    cut = () => void socket.close();
    if (linkIsUp) socket.connectToServer();
    else cut();
  });
  await tab.page.goto(me.page.url());
  await expect.poll(tab.cardNames).toEqual(await me.cardNames());

  linkIsUp = false;
  cut();
  await expect(tab.text('Reconnecting…')).toBeVisible();
  await me.play(6);
  await me.awaitTurn();
  linkIsUp = true;
  await expect.poll(tab.cardNames).toEqual(await me.cardNames());
  await expect(tab.pile()).toHaveAccessibleName((await me.pile().getAttribute('aria-label'))!);
  await expect(tab.text('Reconnecting…')).toBeHidden();
});

test('a card that the server refuses returns to the hand, with the reason', async ({ arrive }) => {
  const me = await arrive();
  // Each play reaches the server as if it had been made long ago.
  await me.page.routeWebSocket(/stream/, (socket) => {
    const server = socket.connectToServer();
    socket.onMessage((message) => server.send(String(message).replace(/"seq":\d+/, '"seq":1')));
  });
  await me.page.reload();
  await me.enterAsGuest('Open a room');
  await me.button('Start with bots').click();
  await me.awaitTurn();
  const held = await me.cardNames();
  await me.play(1);
  await expect(me.text('The table moved on before your card arrived.')).toBeVisible();
  expect(await me.cardNames()).toEqual(held);
});

test('a reload between the pledge and the reveal keeps the seed', async ({ arrive }) => {
  // Without the right seed, the first deal would wait for longer than this test does.
  const me = await arrive();
  const loss = await me.loseFramesWith('client_seed');
  await me.page.route('**/ready', (route) => route.abort());
  await me.page.reload();
  await me.enterAsGuest('Open a room');
  await me.button('Start with bots').click();
  await expect.poll(() => loss.count).toBeGreaterThan(0);
  const table = me.page.url();
  await me.page.goto('/rules');
  loss.isOn = false;
  await me.page.goto(table);
  await me.awaitTurn();
});
