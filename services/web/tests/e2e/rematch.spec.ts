import { expect, test } from './fixtures';

test('a rematch that goes off is said to be off, to one who waits and to one who clicks too late', async ({
  arrive,
}) => {
  const host = await arrive();
  await host.enterAsGuest('Open a room');
  const friend = await arrive({
    path: await host.page.getByLabel('Link to this room').inputValue(),
  });
  await friend.enterAsGuest('Join');
  await host.button('Start the match').click();
  await Promise.all([host.playOut(), friend.playOut()]);
  await host.button('Rematch').click();
  await expect(friend.button('Accept the rematch')).toBeVisible();

  // The offer ends while the friend's click is on its way.
  await friend.page.route('**/rematch', async (route) => {
    if (route.request().method() === 'POST') await route.fetch({ method: 'DELETE' });
    await route.continue();
  });
  await friend.button('Accept the rematch').click();

  for (const player of [friend, host]) {
    await expect(player.text('The rematch is off.')).toBeVisible();
    await expect(player.text('A rematch is no longer possible.')).toHaveCount(0);
    await expect(player.button(/rematch|Waiting for the others/i)).toHaveCount(0);
  }
  await host.expectAccessible();
});
