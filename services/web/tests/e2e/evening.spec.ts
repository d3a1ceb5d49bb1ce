/** `pisti loadtest --crowd` is held to this recording. `make record-evening` makes it anew. */
import { readFileSync, writeFileSync } from 'node:fs';
import { Account, PASSWORD } from './account';
import { goTo } from './club';
import { expect, test } from './fixtures';
import { Traffic } from './traffic';

const RECORDING = new URL('../../../../tests/services/cli/evening.json', import.meta.url);

test('the client sends in an evening what the recording says', async ({ arrive, ownServer }) => {
  await ownServer.start({ PISTI_BOT_FILL_SECONDS: '600' });
  const own = await new Account(ownServer.url).signUp('Nur');
  const me = await arrive({ baseURL: ownServer.url, path: '/sign-in' });
  const traffic = new Traffic(me.page);
  const inLobby = () => expect(me.text('online')).toBeVisible();
  const waiting = () => expect(me.page).toHaveURL('/queue');

  await traffic.scene(null, () => me.page.getByLabel('Username').fill(own.name));
  await traffic.scene('sign_in', async () => {
    await me.page.getByLabel('Password').fill(PASSWORD);
    await me.page.getByLabel('Password').press('Enter');
    await inLobby();
  });
  await traffic.scene('open_app', () => me.page.reload().then(inLobby));
  await traffic.scene('league', () => goTo(me, 'League'));
  await traffic.scene('leaderboard', () => me.link('Leaderboard').click());
  await traffic.scene('back_to_lobby', () => goTo(me, 'Play').then(inLobby));
  await traffic.scene('quick_play', () => me.button('Quick Play').click().then(waiting));
  await traffic.scene('cancel', () => me.button('Cancel').click().then(inLobby));

  async function playAgainstANewcomer(kind: string, lounge?: string) {
    const rival = await new Account(ownServer.url).signUp('Kemal');
    let id = '';
    await traffic.scene(`${kind}_table`, async () => {
      await rival.post('/queue', { players: 2, rules: 'classic', lounge });
      id = await rival.sit();
      await expect(me.cards()).toHaveCount(4);
    });
    await traffic.scene('chat', async () => {
      await me.button(/^Chat/).click();
      await me.page.getByLabel('Write to the table').fill('Kolay gelsin');
      await me.page.getByLabel('Write to the table').press('Enter');
      await expect(me.page.getByLabel('Write to the table')).toHaveValue('');
      await me.page.keyboard.press('Escape');
    });
    await traffic.scene(null, () => rival.post(`/tables/${id}/leave`).then(() => me.awaitTurn()));
    await traffic.scene('card', () => me.play(1));
    await traffic.scene(`${kind}_result`, () => me.playOut());
    // Those are the cards before the result.
    const all = traffic.scenes[`${kind}_result`]!;
    traffic.scenes[`${kind}_result`] = all.filter((one) => !traffic.scenes.card!.includes(one));
  }

  await traffic.scene(null, () => me.button('Quick Play').click().then(waiting));
  await playAgainstANewcomer('quick');
  await traffic.scene('quick_again', () => me.button('Another table').click().then(waiting));
  await traffic.scene(null, () => me.button('Cancel').click().then(inLobby));
  await traffic.scene('lounges', () => goTo(me, 'Lounges'));
  await traffic.scene('sit_in_lounge', () =>
    me.button('Sit down: Kahvehane').click().then(waiting),
  );
  await playAgainstANewcomer('staked', 'kahvehane');
  await traffic.scene('staked_again', () => me.button('Another table').click().then(waiting));

  if (process.env.PISTI_RECORD)
    writeFileSync(RECORDING, JSON.stringify(traffic.scenes, null, 2) + '\n');
  expect(traffic.scenes).toEqual(JSON.parse(readFileSync(RECORDING, 'utf8')));
});
