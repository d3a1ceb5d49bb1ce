import type { Account } from './account';
import { expect, test } from './club';

/** Plays so many cards for whoever has the turn. */
async function play(id: string, seated: Account[], cards: number) {
  for (let played = 0; played < cards;) {
    for (const player of seated) {
      const table = await player.get(`/tables/${id}`);
      if (table.turn !== table.seat || played === cards) continue;
      await player.post(`/tables/${id}/plays`, { card: table.hand[0], request_id: `${table.seq}` });
      played++;
    }
  }
}

test('an onlooker waits at a room’s link, sees no hand, is cut off by a refusal, and sees the end', async ({
  arrive,
  member,
}) => {
  const [host, rival, fan] = [await member('Ayşe'), await member('Can'), await member('Yancı')];
  await fan.post('/friends/requests', { username: host.name });
  const [{ request_id }] = (await host.get('/friends')).incoming;
  await host.post(`/friends/requests/${request_id}/accept`);
  const { code } = await host.post('/rooms', { players: 2, rules: 'classic' });
  await rival.post(`/rooms/${code}/join`);

  const player = await arrive(host.at(`/r/${code}`));
  await player.page.getByLabel('Allow onlookers').check();
  const link = await player.page.getByLabel('Link for onlookers').inputValue();
  await player.expectAccessible();
  const onlooker = await arrive(fan.at(link));
  await expect(onlooker.text('The match has not started yet.')).toBeVisible();
  // The button would first ask, if the rival has been silent long enough to show as away.
  await host.post(`/rooms/${code}/start`);
  const id = await rival.sit();
  await expect(player.text('Open to onlookers')).toBeVisible();

  const { page } = onlooker;
  await expect(page.getByRole('img', { name: 'holds 4 cards' })).toHaveCount(2);
  await play(id, [host, rival], 2);
  await expect(page.getByRole('img', { name: 'holds 3 cards' })).toHaveCount(2);
  await expect(page.getByRole('log')).toContainText(`${rival.name}: `);
  await expect(page.getByRole('log')).not.toContainText(/Your turn|You are dealt/);
  await expect(onlooker.cards()).toHaveCount(0);
  await expect(onlooker.button(/chat/i)).toHaveCount(0);
  await onlooker.button(`Sit behind ${rival.name}`).press('Enter');
  await expect(onlooker.button(`Sit behind ${host.name}`)).toBeFocused();
  await onlooker.expectAccessible();

  // A silent rival would lose the seat.
  const stay = () => rival.get(`/tables/${id}`);
  await stay();
  await player.button(/^Score sheet:/).click();
  await player.page.getByText('Onlookers', { exact: true }).click();
  await player.page.getByLabel('Let others watch my tables').uncheck();
  await expect(onlooker.text('You can no longer watch this table')).toBeVisible();
  await onlooker.link('Watch another table').click();
  await player.page.getByLabel('Let others watch my tables').check();
  await expect(onlooker.link(`Watch: ${host.name}`)).toBeVisible();
  await onlooker.expectAccessible();
  await onlooker.link(`Watch: ${host.name}`).click();
  // The turn clock may have played cards by now.
  const hands = page.getByRole('img', { name: /^holds \d cards?$/ });
  await expect(hands).toHaveCount(2);

  await stay();

  // The addresses that a player sees, in a friend's browser.
  await page.goto(`/t/${id}/replay`);
  await expect(onlooker.text(/Ask one of them to share the match/)).toBeVisible();
  await page.goto(`/t/${id}`);
  await expect(page).toHaveURL(`/watch/${id}`);
  await expect(hands).toHaveCount(2);

  // With nobody left, bots finish the match at once.
  await player.page.close();
  for (const one of [host, rival]) await one.post(`/tables/${id}/leave`);
  const ending = page.getByRole('dialog', { name: / won$/ });
  await expect(ending).toBeVisible();
  const { totals } = await fan.get(`/watch/${id}`);
  await expect(ending.getByRole('definition')).toHaveText(totals.map(String));
  await onlooker.expectAccessible();
});

test('an onlooker is led to a league night’s page only if it opens for them', async ({
  arrive,
  member,
}) => {
  const [host, rival] = [await member('Ayşe'), await member('Can')];
  const [invited, outsider] = [await member('Ece'), await member('Yancı')];
  const night = await host.post('/tournaments', { usernames: [rival.name, invited.name] });
  const path = `/tournaments/${night.tournament_id}`;
  await rival.post(`${path}/entry`);
  await host.post(`${path}/start`);
  const [id] = await Promise.all([host.sit(), rival.sit()]);

  const left = await arrive(outsider.at(`/watch/${id}`));
  const led = await arrive(invited.at(`/watch/${id}`));
  await expect(led.link('Stop watching')).toHaveAttribute('href', path);
  await expect(left.link('Stop watching')).toHaveAttribute('href', '/watch');
});
