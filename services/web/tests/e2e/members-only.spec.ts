import { Account, PASSWORD } from './account';
import { ApiCaller } from './api-caller';
import { firstAdmin, rowWith } from './club';
import { Clerk, expect, MARKUP, seatTogether, test } from './office';

test('an owner invites people by link, and a stranger is told why they cannot play', async ({
  arrive,
  ownServer,
}) => {
  await ownServer.start({ PISTI_SIGN_UP: 'invite', PISTI_GUESTS: 'off' });
  await firstAdmin(ownServer);
  const baseURL = ownServer.url;
  const desk = await arrive({
    baseURL,
    path: '/staff/invites',
    viewport: { width: 1440, height: 900 },
  });
  const owner = new Clerk(desk.page, 'ocakci');
  await owner.signIn();
  await owner.carryOut('Invite people', { Links: '30', Note: MARKUP }, 'Make the links');
  const links = (await owner.field('New links').inputValue()).split('\n');
  expect(new Set(links).size).toBe(30);
  await owner.expectMarkupAsText();

  const me = await arrive({ baseURL });
  await expect(me.text('New members join by invitation.')).toBeVisible();
  await me.button('Open a room').click();
  await expect(me.page.getByRole('dialog')).toContainText('needs a full account');
  await expect(me.button(/play as a guest/)).toHaveCount(0);

  await owner.carryOut(`Revoke the invite …${links[1]!.slice(-4)}`, {}, 'Revoke');
  await expect(owner.text('The invite is revoked.')).toBeVisible();
  await me.page.goto(links[1]!);
  await expect(me.page.getByRole('alert')).toContainText('withdrawn');
  await me.page.goto(links[0]!);
  await expect(me.text('Your invite is good.')).toBeVisible();
  await me.signUp('Ayşe');
  await me.button('Open a room').click();
  await expect(me.button('Leave the room')).toBeVisible();

  await owner.page.reload();
  await expect(owner.row('Ayşe')).toContainText('1 / 1');
});

test('a player changes their name and ends a session, and staff rename them at a table', async ({
  arrive,
  member,
  hire,
  serverUrl,
}) => {
  const [player, other] = [await member('Ali'), await member('Can')];
  const lost = new Account(serverUrl);
  const credentials = { username: player.name, password: PASSWORD };
  lost.token = (await new ApiCaller(serverUrl).post('/sessions', credentials)).token;
  const phone = await arrive(lost.at('/'));
  await expect(phone.link(player.name)).toBeVisible();
  const me = await arrive(player.at('/account/security'));

  await rowWith(me, 'Last used').getByRole('button').click();
  await me.page.getByRole('dialog').getByRole('button', { name: 'End session' }).click();
  await expect(phone.text('Your session has ended')).toBeVisible();
  await expect(rowWith(me, 'Last used')).toHaveCount(0);

  const across = await arrive(other.at(`/t/${await seatTogether(player, other)}`));
  await expect(across.text(player.name)).toBeVisible();
  await me.page.goto('/account');
  await me.button('Change your name').click();
  await me.page.getByLabel('New username').fill(`${player.name}_2`);
  await me.page.getByRole('dialog').getByLabel('Your password').fill(PASSWORD);
  await me.page.keyboard.press('Enter');
  await expect(across.text(`${player.name}_2`)).toBeVisible();

  const moderator = await hire('moderator', `/staff/players/${player.id}`);
  await moderator.carryOut('Rename', { 'New name': `${player.name}_3` }, 'Rename');
  await expect(moderator.text('Changed by staff')).toBeVisible();
  await expect(across.text(`${player.name}_3`)).toBeVisible();
  await expect(me.text(`It is now ${player.name}_3.`)).toBeVisible();
});
