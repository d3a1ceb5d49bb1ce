import { readFile } from 'node:fs/promises';
import type { Book } from '../../src/puzzles/book';
import { PASSWORD } from './account';
import { expect, freshName, test } from './fixtures';
import type { Player } from './player';

const DAY_MS = 86_400_000;

const booksOf = (me: Player) =>
  me.page.evaluate(() => Object.values<Book>(JSON.parse(localStorage['pisti.puzzles']).books));

/** By keyboard, the best card of the first puzzle that is due, or the one that was played. */
async function answer(me: Player, isRight: boolean) {
  await me.awaitTurn();
  const { puzzles } = (await booksOf(me))[0]!;
  const { view, options, played } = puzzles.find(({ misses }) => misses) ?? puzzles[0]!;
  const key = view.hand.indexOf(isRight ? options[0]!.card : played) + 1;
  await me.page.keyboard.press(String(key));
  await me.page.keyboard.press('Enter');
}

test('a match’s mistakes become puzzles, which work offline and return when missed', async ({
  arrive,
}) => {
  const me = await arrive({ path: '/sign-up', serviceWorkers: 'allow' });
  await me.page.waitForFunction(() => navigator.serviceWorker.controller);
  await me.signUp(freshName('Ece'));
  await me.button('Play the bots').click();
  await me.awaitTurn();
  // It always plays its first card, which over a whole match is never free of clear mistakes.
  await me.playOut();
  await me.link('Replay and coach').click();
  await me.button('The coach').click();
  await me.link('Try them as puzzles').click();
  await expect(me.link('Solve them')).toBeVisible();
  await expect(me.text(/going through your latest/)).toBeHidden();
  await me.expectAccessible();

  await me.page.context().setOffline(true);
  await me.page.reload();
  await me.link('Solve them').click();
  await expect(me.text('Which card is best here?')).toBeVisible();
  await me.expectAccessible();
  await answer(me, false);
  await expect(me.text('It comes back in 3 days.')).toBeVisible();
  await me.expectAccessible();

  await me.page.clock.setFixedTime(Date.now() + 3 * DAY_MS);
  await me.page.goto('/puzzles/solve');
  await expect(me.text(/You missed this one before/)).toBeVisible();
  await answer(me, true);
  await expect(me.page.getByRole('dialog', { name: 'Right!' })).toBeVisible();

  await me.page.context().setOffline(false);
  await me.page.clock.setSystemTime(Date.now());
  await me.page.goto('/account/security');
  const saved = me.page.waitForEvent('download');
  await me.button('Download my data').click();
  const exported = JSON.parse(await readFile(await (await saved).path(), 'utf8'));
  expect(exported.puzzles_on_this_device).toEqual((await booksOf(me))[0]!.puzzles);
  await me.button('Delete my account').click();
  await me.page.getByLabel('Your password').fill(PASSWORD);
  await me.page.getByLabel('I understand that this cannot be undone').check();
  await me.button('Delete for good').click();
  await expect.poll(() => booksOf(me)).toEqual([]);
});
