import type { Analysis } from '../../src/api/schema';
import { expect, freshName, test } from './fixtures';

test('a match against a bot ends in a proven deal, a record that replays, the coach’s review, and a rematch', async ({
  arrive,
}) => {
  const me = await arrive({ path: '/sign-up' });
  await me.signUp(freshName('Gül'));
  await me.button('Play the bots').click();
  await expect(me.page).toHaveURL(/\/t\//);
  const table = me.page.url();
  await me.awaitTurn();
  await me.expectAccessible();
  await me.playOut();

  await expect(me.text('The deal was fair')).toBeVisible();
  await me.expectAccessible();
  const score = await me.score();
  const { record, replayed } = await me.replayedRecord();
  expect(replayed).toMatchObject({ totals: score, fair: true });
  expect(record.fairness.client_seeds[0]).toMatch(/^[0-9a-f]{32}$/);

  const answer = me.page.waitForResponse('**/analysis');
  await me.link('Replay and coach').click();
  await me.button('Next play').click();
  await expect(me.text('Hand 1, play 1')).toBeVisible();

  const { accuracy, hands, mistakes }: Analysis = await (await answer).json();
  const { hand, play, reason } = mistakes[0]!;
  await me.button('The coach').click();
  await expect(me.text(`${Math.round(accuracy!)}% accuracy`)).toBeVisible();
  const chart = me.page.getByRole('table', { name: 'Luck and skill' });
  await expect(chart.getByRole('rowheader')).toHaveCount(hands.length + 1);
  await me.expectAccessible();
  await me.page.getByRole('dialog').getByRole('listitem').first().click();
  const caption = me.page.getByRole('main').getByRole('status');
  await expect(caption).toContainText(`Hand ${hand}, play ${play}`);
  await expect(caption).toContainText(reason.text.en);
  await me.expectAccessible();
  await me.page.getByRole('slider').press('End');
  await expect(me.button(/^Score sheet:/)).toContainText(score.join(' – '));

  await me.link('Back to the result').click();
  await me.button('Rematch').click();
  await expect(me.page).not.toHaveURL(table);
  await me.awaitTurn();
});

test('two browsers meet by a link, play a whole match and agree on a rematch', async ({
  arrive,
}) => {
  const host = await arrive({ settings: { rules: 'cafe' } });
  await host.enterAsGuest('Open a room');
  const friend = await arrive({
    path: await host.page.getByLabel('Link to this room').inputValue(),
  });
  await host.expectAccessible();
  await friend.enterAsGuest('Join');
  await expect(friend.button('Leave the room')).toBeVisible();
  // Reading the rules meanwhile does not cost the seat.
  await friend.link('How to play').click();
  await host.button('Start the match').click();

  await Promise.all([host.playOut(), friend.playOut()]);
  expect(await host.score()).toEqual((await friend.score()).reverse());
  for (const player of [host, friend]) await expect(player.text('The deal was fair')).toBeVisible();

  const table = host.page.url();
  await host.button('Rematch').click();
  await friend.button('Accept the rematch').click();
  await expect(host.page).not.toHaveURL(table);
  await expect(friend.page).toHaveURL(host.page.url());
});

test('four browsers choose seats in a room and play a whole match as partners', async ({
  arrive,
}) => {
  const host = await arrive({ settings: { players: 4, rules: 'partnership' } });
  await host.enterAsGuest('Open a room');
  const code = (await host.page.getByLabel('Link to this room').inputValue()).split('/').at(-1)!;
  const [partner, ...opponents] = [await arrive(), await arrive(), await arrive()] as const;
  for (const guest of [partner, ...opponents]) {
    await guest.page.getByLabel('Room code').fill(` ${code.toLowerCase()}`);
    await guest.button('Join').click();
    await expect(guest.text('You are invited')).toBeVisible();
    await guest.enterAsGuest('Join');
    await expect(guest.button('Leave the room')).toBeVisible();
    if (guest !== partner) continue;
    await guest.button('Sit here').first().click();
    await expect(guest.text('Team 1 · You')).toBeVisible();
  }
  await host.button('Start the match').click();

  await Promise.all([host, partner, ...opponents].map((player) => player.playOut()));
  const score = await host.score();
  expect(await partner.score()).toEqual(score);
  for (const opponent of opponents) expect(await opponent.score()).toEqual(score.toReversed());
});
