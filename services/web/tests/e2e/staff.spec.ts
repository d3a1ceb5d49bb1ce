import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import type { Case } from '../../src/api/schema';
import { pisti } from '../server.js';
import { Clerk, expect, MARKUP, PYTHON, seatTogether, test } from './office';

const WORDS: Record<string, string> = {
  A: 'ace',
  J: 'jack',
  Q: 'queen',
  K: 'king',
  C: 'clubs',
  D: 'diamonds',
  H: 'hearts',
  S: 'spades',
};
const cardName = (card: string) =>
  [card.slice(0, -1), card.slice(-1)].map((part) => WORDS[part] ?? part).join(' of ');

async function downloaded(clerk: Clerk, button: string): Promise<string> {
  const [file] = await Promise.all([
    clerk.page.waitForEvent('download'),
    clerk.button(button).click(),
  ]);
  return file.path();
}

test('“the game stole my pişti and my chips” is looked into, refunded and answered', async ({
  arrive,
  member,
  admin,
  hire,
}) => {
  const account = await member('Zeynep');
  const table = await account.abandonAMatch('kahvehane');
  const { balance } = await account.get('/wallet');
  const player = await arrive(account.at('/history'));
  await player.page.getByRole('link', { name: /Left · Kahvehane/ }).click();
  await player.button('Open a dispute').click();
  await player.page
    .getByLabel('What happened?')
    .fill(`The game stole my pişti and my chips\n${MARKUP}`);
  await player.button('Send to support').click();
  await expect(player.text('With support')).toBeVisible();

  const agent = await hire('support');
  await expect(agent.row(account.name)).toContainText('stole my pişti');
  await agent.expectMarkupAsText();
  await agent.expectAccessible();
  await agent.link(`Open the case of ${account.name}`).press('Enter');

  const findings = agent.page.getByRole('region', { name: 'Findings' });
  await expect(findings).toContainText('Nothing of ours went wrong');
  await expect(findings).toContainText('lost the stake of 500 by leaving');
  await agent.expectMarkupAsText();

  // The first lone card that was taken: the cards lie on the table as it landed.
  const { timeline, match }: Case = await admin.get(`/staff/matches/${table}`);
  const at = timeline.findIndex((one) => one.event?.play?.ruling);
  const { position, play, seat: taker } = timeline[at]!.event!;
  const chosen = agent.page.getByRole('listbox').getByRole('option', { selected: true });
  const cloth = agent.page.getByRole('region', { name: 'The table' });
  await agent.button(`Show entry ${position}`).press('Enter');
  await expect(chosen).toContainText(/pişti.*a bot: chosen at/);
  await expect(chosen).toBeInViewport();
  await expect(agent.pile()).toHaveAccessibleName(new RegExp(cardName(play!.card)));
  await expect(cloth).toContainText(`takes these ${play!.took}`);

  // One line earlier, the card is in its player's hand and not in the other's.
  await agent.page.keyboard.press('ArrowUp');
  const held = cloth
    .getByRole('group', { name: 'Your cards' })
    .getByAltText(cardName(play!.card), { exact: true });
  await agent.page.getByLabel('Seen from').selectOption({ index: taker! });
  await expect(held).toBeVisible();
  await agent.page.getByLabel('Seen from').selectOption({ index: 1 - taker! });
  await expect(held).toBeHidden();
  await agent.button('Next line').click();
  await expect(cloth).toContainText(`play ${play!.number} ·`);

  await agent.field('Lines to show').selectOption('Clock and connection');
  await expect(agent.page.getByRole('listbox').getByRole('option')).toHaveText([
    /leaves the table/,
  ]);
  await agent.field('Lines to show').selectOption('Chips');
  await agent.carryOut(`Refund ${account.name}`, { Chips: '5,000' }, 'Pay the refund');
  await expect(agent.page.getByRole('alert')).toContainText('1,000');
  await agent.field('Chips').and(agent.page.getByRole('textbox')).fill('500');
  await agent.page.keyboard.press('Enter');
  await expect(agent.text('500 chips refunded')).toBeVisible();
  await expect(agent.page.getByRole('listbox')).toContainText(`${agent.name} refunds 500`);
  await agent.field('Your answer').fill(`You left the table, but here is your stake. ${MARKUP}`);
  await agent.button('Send the answer').press('Enter');
  await expect(agent.text(`Answered by ${agent.name}`)).toBeVisible();
  await agent.expectAccessible();

  await player.page.reload();
  await expect(player.text(`here is your stake. ${MARKUP}`)).toBeVisible();
  await expect(player.text('500 chips were returned to your wallet.')).toBeVisible();
  expect((await account.get('/wallet')).balance).toBe(balance + 500);

  const hash = match.outcome!.log_hash;
  expect(pisti('replay', await downloaded(agent, 'Export the case'))).toContain(hash);
  await agent.button('Checks and proof').click();
  await expect(agent.page.getByRole('definition').filter({ hasText: hash })).toBeVisible();
  await player.page.goto(`/t/${table}`);
  await player.text('The proof').click();
  await expect(player.text(hash)).toBeVisible();

  await agent.page.keyboard.press('Escape');
  await agent.link('Back to the queue').click();
  await agent.page.getByLabel('Answered').check();
  await expect(agent.row(account.name)).toContainText('here is your stake');
});

test('a player is found by name, and their match is voided', async ({ member, hire }) => {
  const account = await member('Kemal');
  const { balance } = await account.get('/wallet');
  const table = await account.abandonAMatch('kahvehane');
  const agent = await hire('support');
  await agent.find(MARKUP);
  await agent.expectMarkupAsText();
  await agent.find(` ${account.name.toUpperCase()} `);
  await expect(agent.row('Left the table')).toBeVisible();
  await agent.expectAccessible();
  await agent.row('Kahvehane · 500 chips').getByRole('link').click();
  await expect(agent.page).toHaveURL(`/staff/matches/${table}`);

  await agent.carryOut('Void the match', { Reason: MARKUP }, 'Void it for good');
  await expect(agent.text('The voiding returned every stake')).toBeVisible();
  await expect(agent.button(/^Refund/)).toBeHidden();
  await agent.expectMarkupAsText();
  expect((await account.get('/wallet')).balance).toBe(balance);
});

test('each role is shown what it may do, and a disabled member is signed out', async ({
  member,
  admin,
  hire,
}) => {
  const { id, name } = await member('Ada');
  const pages = [
    'Disputes',
    'Moderation',
    'Flags',
    'Tournaments',
    'Announcements',
    'Staff',
    'Audit trail',
  ];
  const deeds = ['Grant chips', 'Set VIP', 'Pardon in chat', 'Ban'];
  const among = (names: string[]) => ({ hasText: new RegExp(`^(${names.join('|')})$`) });
  const clerk = await hire('support', '/staff/trail');
  await expect(clerk.text('Not for your role')).toBeVisible();
  await clerk.find(id);
  await expect(clerk.page.getByRole('heading', { name })).toBeVisible();

  for (const [role, menu, allowed] of [
    ['support', pages.slice(0, 1), []],
    ['moderator', pages.slice(0, 3), deeds.slice(2)],
    ['admin', pages, deeds],
  ] as const) {
    await admin.put(`/staff/members/${clerk.name}`, { role });
    await clerk.page.reload();
    await expect(clerk.text('Full account')).toBeVisible();
    await expect(clerk.menu().filter(among(pages))).toHaveText(menu);
    await expect(clerk.page.getByRole('button').filter(among(deeds))).toHaveText(allowed);
  }

  await admin.put(`/staff/members/${clerk.name}`, { disabled: true });
  await clerk.link('Disputes').click();
  await expect(clerk.text('Your session has ended.')).toBeVisible();
  await clerk.signIn();
  await expect(clerk.page.getByRole('alert')).toContainText(/wrong/i);
  await clerk.expectAccessible();
});

test('a moderator reads a report and a flag, sees no card of a running match, and bans', async ({
  member,
  hire,
  clubServer,
}) => {
  const [rude, offended] = [await member('Kaba'), await member('Nur')];
  const table = await seatTogether(rude, offended);
  const { number, seat } = await rude.post(`/tables/${table}/chat`, {
    text: '<b>bold</b> kolay gelsin',
  });
  await offended.post(`/tables/${table}/reports`, { seat, number, reason: 'abuse', note: MARKUP });
  const evidence = {
    summary: `${rude.id} gave points to ${offended.id}. ${MARKUP}`,
    share_given: 0.8125,
    matches: [{ table_id: table, card: 'JS', note: 'Thrown on an empty table.' }],
  };
  execFileSync(PYTHON, [
    'tests/e2e/raise_flag.py',
    clubServer.data,
    'points_given_away',
    JSON.stringify(evidence),
    rude.id,
    offended.id,
  ]);

  const moderator = await hire('moderator', '/staff/reviews');
  await expect(moderator.row(rude.name)).toContainText('<b>bold</b> kolay gelsin');
  await moderator.expectMarkupAsText();
  await moderator.expectAccessible();
  await moderator.button(`Uphold against ${rude.name}`).press('Enter');
  await expect(moderator.row(rude.name)).toContainText(`Upheld by ${moderator.name}`);
  expect((await rude.get('/me/conduct')).sanctions).toHaveLength(1);

  await moderator.link('Flags').click();
  await moderator.row(rude.name).getByRole('link', { name: 'Points given away' }).click();
  await expect(moderator.text(`${rude.name} gave points to ${offended.name}.`)).toBeVisible();
  await expect(moderator.text('0.813')).toBeVisible();
  await moderator.expectMarkupAsText();
  await moderator.expectAccessible();
  await moderator.carryOut('Confirm', { Note: 'Plain to see.' }, 'Confirm it');
  await expect(moderator.text(`Confirmed by ${moderator.name}`)).toBeVisible();

  await moderator.row('Thrown').getByRole('link').click();
  const { face_up } = await rude.get(`/tables/${table}`);
  await expect(
    moderator.page.getByRole('region', { name: 'The table' }).getByRole('img'),
  ).toHaveAccessibleName(cardName(face_up));
  await expect(moderator.text('says “<b>bold</b> kolay gelsin”')).toBeVisible();
  await expect(moderator.button(/^(Export|Void|Refund)/)).toHaveCount(0);
  await moderator.expectAccessible();

  await moderator.link(rude.name).click();
  await moderator.carryOut('Ban', { Reason: MARKUP, Hours: '' }, 'Ban the account');
  await expect(moderator.text('Banned for good')).toBeVisible();
  await moderator.expectMarkupAsText();
  await moderator.carryOut('Lift the ban', {}, 'Lift it');
  await expect(moderator.text('Banned for good')).toBeHidden();
});

test('an admin grants, runs tournaments and hires, and the trail has it all', async ({
  member,
  hire,
}) => {
  const account = await member('Efe');
  const { balance } = await account.get('/wallet');
  const boss = await hire('admin', `/staff/players/${account.id}`);
  const soon = new Date(Date.now() + 30 * 86_400_000).toISOString().slice(0, 16);
  await boss.carryOut('Grant chips', { Chips: '2.500', Note: MARKUP }, 'Grant');
  await boss.expectMarkupAsText();
  expect((await account.get('/wallet')).balance).toBe(balance + 2500);
  await boss.carryOut('Set VIP', { Until: soon }, 'Set');
  await expect(boss.button('End VIP')).toBeVisible();
  await boss.carryOut('End VIP', {}, 'End it now');
  await expect(boss.button('End VIP')).toBeHidden();

  await boss.link('Tournaments').click();
  await boss.carryOut(
    'New tournament',
    { Name: MARKUP, Starts: soon, Prizes: '5,000, çok' },
    'Announce it',
  );
  await expect(boss.page.getByRole('alert')).toContainText('“çok” is not a whole number');
  await boss.expectAccessible();
  await boss.field('Prizes').fill('5,000, 2500');
  await boss.page.keyboard.press('Enter');
  await expect(boss.row(MARKUP)).toContainText('5,000 · 2,500');
  await boss.expectAccessible();
  await boss.carryOut(`Cancel ${MARKUP}`, {}, 'Cancel the tournament');
  await expect(boss.row(MARKUP)).toBeHidden();

  const hired = `${boss.name}2`;
  await boss.link('Staff').click();
  await boss.carryOut(
    'Add a member',
    { Username: hired, 'New password': 'on iki harften uzun' },
    'Add',
  );
  await boss.button(`Change ${hired}`).click();
  await boss.page.getByRole('radio', { name: 'Moderator' }).check();
  await boss.button('Save').click();
  await expect(boss.row(hired)).toContainText('Moderator');
  await boss.expectAccessible();

  await boss.link('Audit trail').click();
  await boss.field('Member').fill(boss.name);
  await boss.field('Action').fill('grant');
  await boss.button('Filter').click();
  await expect(boss.page.getByRole('row')).toHaveText([
    /Member/,
    /grant.*\nAmount: 2,500\nNote: <img src=x/,
  ]);
  await boss.expectAccessible();
  const csv = readFileSync(await downloaded(boss, 'Download as CSV'), 'utf8');
  expect(csv).toMatch(new RegExp(`^\ufeff"number",.*\r\n.*,"grant","${account.id}",.*\r\n$`));

  await boss.button('Sign out').click();
  await expect(boss.field('Username')).toBeVisible();
});

test('players neither load nor cache the console, and their service worker lets it through', async ({
  arrive,
}) => {
  const { page } = await arrive({ serviceWorkers: 'allow' });
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  const cached = await page.evaluate(async () => {
    const cache = await caches.open((await caches.keys()).find((name) => /precache/.test(name))!);
    const scripts = (await cache.keys()).filter(({ url }) => /\.(js|html)\b/.test(url));
    return (await Promise.all(scripts.map(async (one) => (await cache.match(one))!.text()))).join();
  });
  expect([cached.includes('/disputes'), cached.includes('/staff/')]).toEqual([true, false]);

  const answer = await page.goto('/staff/trail');
  await expect(page.getByRole('heading', { name: 'Staff sign-in' })).toBeVisible();
  expect(answer!.fromServiceWorker()).toBe(false);
  expect(answer!.headers()['content-security-policy']).toContain("default-src 'self';");
});
