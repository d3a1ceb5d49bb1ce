import { expect, test } from './fixtures';

test('a room shows who is away, lets the host free their seat, and invites nobody in vain', async ({
  arrive,
}) => {
  const host = await arrive();
  await host.enterAsGuest('Open a room');
  const path = await host.page.getByLabel('Link to this room').inputValue();
  await host.link('Lounges').click();

  const friend = await arrive({ path });
  await friend.enterAsGuest('Join');
  await expect(host.text(/has joined your room/)).toBeVisible();
  await host.link('Return').click();

  const visitor = await arrive({ path });
  await expect(visitor.text('This room is full.')).toBeVisible();
  await expect(visitor.button('Join')).toHaveCount(0);
  await visitor.page.goto('/r/ZZZZZZ');
  await expect(visitor.text('There is no room with this code.')).toBeVisible();

  await friend.page.goto('about:blank');
  await expect(host.button(/^Free the seat/)).toBeVisible();
  await host.button('Start the match').click();
  await expect(host.text(/Whoever is not back soon loses the match/)).toBeVisible();
  await host.button('Cancel').click();
  await host.expectAccessible();
  await host.button(/^Free the seat/).click();
  await expect(host.button('Sit here')).toBeVisible();

  await friend.page.goto(path);
  await friend.button('Join').click();
  await host.page.goto('about:blank');
  await friend.button('Become the host').click();
  await expect(friend.button('Start the match')).toBeVisible();

  // The leave works, but its answer is lost.
  await friend.page.route('**/leave', (route) => route.fetch().then(() => route.continue()));
  await friend.button('Leave the room').click();
  await expect(friend.button('Open a room')).toBeVisible();
});
