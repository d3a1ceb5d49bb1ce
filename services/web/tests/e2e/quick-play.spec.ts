import { expect, test } from './fixtures';
import { Player } from './player';

// These share the public queues, so they take turns.
test.describe.configure({ mode: 'default' });

test('a newcomer is playing in two taps, and can leave', async ({ arrive }) => {
  const me = await arrive();
  await me.enterAsGuest('Quick Play');
  await me.awaitTurn();
  await me.button('Leave the table').click();
  await me.page.getByRole('dialog').getByRole('button', { name: 'Leave the table' }).click();
  await expect(me.button('Quick Play')).toBeVisible();
});

test('a player who asked for people only waits, and can cancel', async ({ arrive }) => {
  const me = await arrive({ settings: { players: 4 } });
  await me.page.getByLabel('People only').check();
  await me.enterAsGuest('Quick Play');
  await expect(me.text('Waiting for people only')).toBeVisible();
  await me.expectAccessible();
  await me.button('Cancel').click();
  await me.button('Open a room').click();
  await me.button('Start with bots').click();
  await me.awaitTurn();
});

test('cancelling in one tab does not queue the player again from another', async ({ arrive }) => {
  const me = await arrive({ settings: { rules: 'cafe' } });
  await me.enterAsGuest('Quick Play');
  await expect(me.text('Waiting for people only')).toBeVisible();
  const otherTab = new Player(await me.page.context().newPage());
  await otherTab.page.goto(me.page.url());
  await expect(otherTab.text('Waiting for people only')).toBeVisible();

  await otherTab.button('Cancel').click();

  await expect(me.button('Quick Play')).toBeVisible();
});

test('a player who reopens the lobby during an outage is still taken to their table', async ({
  arrive,
}) => {
  const cafe = { settings: { rules: 'cafe' as const } };
  const [me, other] = [await arrive(cafe), await arrive(cafe)];
  await me.enterAsGuest('Quick Play');
  await expect(me.text('Waiting for people only')).toBeVisible();
  await me.page.goto('about:blank');
  const failure = { status: 500, json: { code: 'internal_error' } };
  await me.page.route('**/v1/queue', (route) => route.fulfill(failure), { times: 2 });
  await me.page.goto(new URL('/', other.page.url()).href);
  await expect(me.page.locator('a[href="/queue"]')).toBeVisible();

  await other.enterAsGuest('Quick Play');

  await expect(me.cards()).toHaveCount(4);
});

test('when the other player leaves before the deal, the one who stayed is queued again', async ({
  arrive,
}) => {
  const cafe = { settings: { rules: 'cafe' as const } };
  const [stayer, leaver] = [await arrive(cafe), await arrive(cafe)];
  await leaver.loseFramesWith('seed_hash');
  await leaver.page.route('**/ready', (route) => route.abort());
  await leaver.page.reload();
  for (const player of [stayer, leaver]) await player.enterAsGuest('Quick Play');
  await expect(stayer.text('Shuffling…')).toBeVisible();

  await leaver.button('Leave the table').click();
  await leaver.page.getByRole('dialog').getByRole('button', { name: 'Leave the table' }).click();
  await expect(stayer.text('Waiting for people only')).toBeVisible();
  await expect(leaver.button('Quick Play')).toBeVisible();
});
