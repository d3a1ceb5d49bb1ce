import { Account } from './account';
import { expect, test } from './fixtures';

test('a visitor opens a shared play and proves the deal, until the link is withdrawn', async ({
  arrive,
  serverUrl,
}) => {
  const account = await new Account(serverUrl).signUp('IşılÖztürk');
  const id = await account.abandonAMatch();
  const me = await arrive(account.at(`/t/${id}/replay`));
  await me.page.getByRole('button', { name: 'Next play' }).click();
  await me.page.getByRole('button', { name: 'Share this match' }).click();
  await me.page.getByRole('button', { name: 'Make a link' }).click();
  const field = me.page.getByRole('textbox', { name: 'Link to the match' });
  await expect(field).toHaveValue(/\/s\/\w{26}\/1\/1$/);
  await expect(me.page.getByRole('img', { name: /messengers/ })).toHaveJSProperty(
    'naturalWidth',
    1200,
  );
  await me.expectAccessible();

  const visitor = await arrive({ path: await field.inputValue() });
  await expect(visitor.text(/^Hand 1, play 1 /)).toBeVisible();
  await expect(visitor.page.getByRole('button', { name: /^Score sheet/ })).toContainText('Player');
  await visitor.expectAccessible();
  await visitor.page.getByRole('link', { name: 'To the match’s summary' }).click();
  await expect(visitor.text('The deal is proven fair')).toBeVisible();
  await expect(visitor.page.getByRole('main')).toContainText(account.name);
  await visitor.expectAccessible();

  await me.page.goto('/history');
  await me.page.getByRole('link', { name: 'Shared matches' }).click();
  await me.page.getByRole('button', { name: /^Withdraw: / }).click();
  await me.page.getByRole('button', { name: 'Withdraw', exact: true }).click();
  await expect(me.text(/You have shared no match/)).toBeVisible();
  await visitor.page.reload();
  await expect(visitor.text(/This link leads to no match/)).toBeVisible();
});
