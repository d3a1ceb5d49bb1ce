import { expect, test } from './club';

test('talk reaches the table as text and in each reader’s language, and can be refused, muted, blocked and reported', async ({
  arrive,
}) => {
  const host = await arrive({ viewport: { width: 1440, height: 900 }, colorScheme: 'dark' });
  await host.enterAsGuest('Open a room');
  const friend = await arrive({
    path: await host.page.getByLabel('Link to this room').inputValue(),
  });
  await friend.enterAsGuest('Join');
  await expect(friend.button('Leave the room')).toBeVisible();
  await host.button('Start the match').click();
  await expect(host.cards()).toHaveCount(4);
  await expect(friend.cards()).toHaveCount(4);

  const line = host.page.getByLabel('Write to the table');
  const say = async (words: string) => {
    await line.pressSequentially(words);
    await line.press('Enter');
  };
  const heard = friend.page.getByRole('group', { name: 'Messages' }).locator('bdi');

  // The digit would choose a card, anywhere but here.
  await say('<b>1 çay</b>');
  await friend.button('Chat, 1 unread').click();
  await expect(heard).toHaveText(['<b>1 çay</b>']);
  await friend.expectAccessible();

  // The box empties with the server's answer, which the line itself can overtake.
  await expect(line).toHaveValue('');
  await say('I have the jack of hearts');
  await expect(host.page.getByRole('alert')).toContainText('was not sent');
  await expect(host.text('Warning 1. Reason: telling about cards')).toBeVisible();
  await expect(line).toHaveValue('I have the jack of hearts');
  await host.expectAccessible();

  await friend.text('Mute, block or report').click();
  await friend.button('Mute').click();
  await expect(heard).toHaveCount(0);
  await host.button('Hello').click();
  await expect(host.page.locator('bdi', { hasText: 'Hello' }).first()).toBeVisible();

  await friend.button('Report').click();
  await expect(friend.page.getByRole('option', { name: 'Hello' })).toBeAttached();
  await friend.page.getByLabel('What happened?').selectOption('Spam');
  const report = friend.page.waitForRequest('**/reports');
  await friend.button('Send the report').click();
  expect((await report).postDataJSON()).toMatchObject({ reason: 'spam', number: 2 });
  await expect(friend.text('The staff will look into it')).toBeVisible();
  await friend.button('Unmute').click();
  await expect(heard).toHaveText(['<b>1 çay</b>', 'Hello']);

  await friend.button('Block').click();
  await expect(heard).toHaveCount(0);
  await friend.button('Good game').click();
  await host.button('Settings').click();
  await host.page.getByLabel('Türkçe').check();
  await expect(host.page.locator('bdi', { hasText: 'İyi oyundu' }).first()).toBeVisible();

  // Talk has not cost either of them their place in the stream of plays.
  await Promise.all([host, friend].map(({ page }) => page.keyboard.press('Escape')));
  await Promise.all([host.play(2), friend.play(2)]);
  await expect(friend.cards()).toHaveCount(2);
});

test('a phone follows the newest line, and is told of each warning, the mute and VIP', async ({
  arrive,
  admin,
  member,
}) => {
  const [me, other] = [await member('ben'), await member('komsu')];
  const { code } = await me.post('/rooms', { players: 2 });
  await other.post(`/rooms/${code}/join`);
  const id = (await me.post(`/rooms/${code}/start`)).table_id;
  await other.post(`/tables/${id}/ready`, { client_seed: 'c0ffee' });
  const otherSays = (text: string) => other.post(`/tables/${id}/chat`, { text });
  for (let count = 1; count <= 6; count++) await otherSays(`selam ${count}`);
  const player = await arrive(me.at(`/t/${id}`));
  const { page } = player;
  await expect(player.cards()).toHaveCount(4);
  const requests: string[] = [];
  page.on('request', (request) => request.url().includes('/v1/') && requests.push(request.url()));
  const list = page.getByRole('group', { name: 'Messages' });
  const line = page.getByLabel('Write to the table');
  const openChat = () => page.getByRole('button', { name: /^Chat/ }).click();

  await openChat();
  await expect(list.getByText('selam 6')).toBeInViewport();
  await otherSays('selam 7');
  await expect(list.getByText('selam 7')).toBeInViewport();
  await list.press('Home');
  await expect(list.getByText('selam 1')).toBeInViewport({ ratio: 1 });
  await otherSays('selam 8');
  await expect(player.button('New messages')).toBeVisible();
  await expect(list.getByText('selam 1')).toBeInViewport();
  await player.button('New messages').click();
  await expect(list.getByText('selam 8')).toBeInViewport();

  await admin.put(`/staff/players/${me.id}/vip`, { until_ms: Date.now() + 86_400_000 });
  await expect(player.button('Speak')).toBeVisible();
  await admin.put(`/staff/players/${me.id}/vip`, { until_ms: 0 });
  await expect(player.button('Speak')).toHaveCount(0);

  await other.post(`/tables/${id}/reports`, { seat: 0, reason: 'cheating' });
  const { reviews } = await admin.get('/staff/reviews');
  const review = reviews.find(({ table_id }: { table_id: string }) => table_id === id);
  await admin.post(`/staff/reviews/${review.review_id}/decision`, { decision: 'upheld' });
  await expect(player.text('Warning 1. Reason: cheating. After 3 more offences')).toBeVisible();
  expect(requests).toEqual([]);

  await line.fill('siktir git');
  for (const told of [
    /Warning 2/,
    /Warning 3.*next offence mutes you for 5 minutes/,
    /muted until/,
  ]) {
    await line.press('Enter');
    await expect(page.getByRole('status').filter({ hasText: told })).toBeVisible();
    // The warning can overtake the answer, and the form sends nothing until that has come.
    await expect(page.getByRole('alert')).toContainText('was not sent');
  }
  await page.reload();
  await openChat();
  await expect(player.text('You are muted until')).toBeVisible();
  await expect(line).not.toBeEditable();
  await player.expectAccessible();

  await page.clock.setFixedTime(Date.now() + 301_000);
  await expect(player.text('Your mute is over. The next offence mutes you for 30')).toBeVisible();
  await expect(line).toBeEditable();
});
