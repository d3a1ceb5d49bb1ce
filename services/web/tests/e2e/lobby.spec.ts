import { ApiCaller } from './api-caller';
import { expect, test } from './fixtures';

test('the lobby shows who waits and which rooms are open, and one tap joins them', async ({
  arrive,
  ownServer,
}) => {
  // Its own server, as the counts would show other tests' players.
  await ownServer.start();
  const baseURL = ownServer.url;
  const me = await arrive({ baseURL });
  const figures = me.page.getByRole('region', { name: 'In the coffee house' }).locator('dd');
  await expect(figures).toHaveText(['0', '0', '0']);

  const other = new ApiCaller(baseURL);
  other.token = (await other.post('/guests', { adult: true, accept_terms: true })).token;
  await other.post('/queue', { players: 4, rules: 'partnership', people_only: true });
  await expect(figures).toHaveText(['1', '0', '1']);
  await me.enterAsGuest('Sit down: Eşli · Partnership');
  await expect(me.text(/Waiting for people only/)).toBeVisible();
  await me.page.goto('/');
  await expect(me.text('You are waiting here')).toBeVisible();

  await other.call('DELETE', '/queue');
  const { code } = await other.post('/rooms', { players: 2, open_to_all: true });
  // A host who falls silent is taken off the list.
  const move = me.button(/^Move here: .*room$/);
  await expect(async () => {
    await other.get(`/rooms/${code}`);
    await expect(move).toBeVisible({ timeout: 3000 });
  }).toPass();
  await me.expectAccessible();
  await other.get(`/rooms/${code}`);
  await move.click();
  await expect(me.page.getByRole('heading', { name: `Open room ${code}` })).toBeVisible();

  await other.post(`/rooms/${code}/leave`);
  await me.page.getByLabel('Open to all').uncheck();
  await expect(me.text(/Only those who have the link/)).toBeVisible();
  expect((await other.get(`/rooms/${code}`)).open_to_all).toBe(false);
  await me.expectAccessible();
});
