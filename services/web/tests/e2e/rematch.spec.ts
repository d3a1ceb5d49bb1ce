import { expect, test } from './fixtures';

test('a rematch stands away from the result, fetches its players once, and can be turned down', async ({
  arrive,
}) => {
  const host = await arrive();
  await host.enterAsGuest('Open a room');
  const link = await host.page.getByLabel('Link to this room').inputValue();
  const friend = await arrive({ path: link });
  await friend.enterAsGuest('Join');
  await host.button('Start the match').click();
  await Promise.all([host.playOut(), friend.playOut()]);

  await host.button('Rematch').click();
  await expect(friend.button('Accept the rematch')).toBeVisible();
  await host
    .result()
    .getByRole('link', { name: /replay/i })
    .click();
  await expect(host.button('Withdraw')).toBeVisible();
  await friend.result().getByRole('link', { name: /lobby/i }).click();
  await friend.button('Accept').click();
  await expect(friend.page).toHaveURL(/\/t\//);
  const table = friend.page.url();
  await expect(host.page).toHaveURL(table);
  await expect(host.cards()).toHaveCount(4);

  await host.page.goto('/settings');
  await expect(host.text('Your match is running')).toBeVisible();
  await expect(host.page).toHaveURL('/settings');
  await host.expectAccessible();
  await host.page.goto(link);
  await expect(host.page).toHaveURL(table);

  await Promise.all([host.playOut(), friend.playOut()]);
  await host.button('Rematch').click();
  await friend.button('No, thanks').click();
  await expect(host.text('The rematch was turned down.')).toBeVisible();
  for (const player of [friend, host])
    await expect(player.button(/rematch|Waiting for the others/i)).toHaveCount(0);
  await host.expectAccessible();
});
