import { readFileSync } from 'node:fs';
import { PASSWORD } from './account';
import { expect, goTo, rowWith, test } from './club';
import type { Player } from './player';

async function setLimit(me: Player, typed: string) {
  await me.awaitNoDialog();
  await me.page.getByLabel('New limit').fill(typed);
  await me.button('Set the limit').click();
}

async function signIn(me: Player, name: string, password: string) {
  await me.page.getByLabel('Username').fill(name);
  await me.page.getByLabel('Password').fill(password);
  await me.button('Sign in').click();
}

test('a lower limit acts at once, and a higher one waits and can be taken back', async ({
  arrive,
  member,
}) => {
  const me = await arrive((await member('Oya')).at('/limits'));
  await setLimit(me, '2,5');
  await expect(me.page.getByRole('alert')).toContainText('Write a whole number');
  await setLimit(me, '400');
  await expect(me.text('It acts at once.')).toBeVisible();
  await me.button('Confirm').click();
  await expect(me.button('Remove my limit')).toBeVisible();

  await setLimit(me, '2.500');
  await expect(me.text('It acts in 24 hours.')).toBeVisible();
  await me.button('Confirm').click();
  await expect(me.text(/From .*: 2,500 chips a month/)).toBeVisible();
  await me.button('Keep my present limit').click();
  await expect(me.text(/2,500 chips a month/)).toBeHidden();
  await goTo(me, 'Lounges');
  await expect(rowWith(me, 'Kahvehane')).toContainText('would go over your monthly limit');
});

test('a break and an exclusion begin only once understood, and a deletion waits for the exclusion', async ({
  arrive,
  member,
}) => {
  const account = await member('Ünal');
  const me = await arrive(account.at('/limits'));
  await me.page.getByLabel('7 days').check();
  await me.button('Take a break').click();
  await me.button('Confirm').click();
  await me.expectAccessible();
  expect((await account.get('/me/protection')).break_until_ms).toBeNull();
  await me.page.getByLabel('I understand').check();
  await me.button('Confirm').click();
  await expect(me.text('You are on a break until')).toBeVisible();
  const { break_until_ms } = await account.get('/me/protection');
  expect(Math.round((break_until_ms - Date.now()) / 86_400_000)).toBe(7);

  await me.button('Exclude myself').click();
  await expect(me.page.getByRole('dialog')).toContainText('for 6 months');
  await me.page.getByLabel('I understand').check();
  await me.button('Confirm').click();
  await expect(me.text('You are excluded until')).toBeVisible();

  await account.post('/me/deletion', { password: PASSWORD });
  await me.page.goto('/account/security');
  await expect(me.text('will be deleted when your self-exclusion ends')).toBeVisible();
  await me.button('Keep my account').click();
  await expect(me.button('Delete my account')).toBeVisible();
});

test('a player changes their password, takes their data and deletes their account', async ({
  arrive,
  member,
}) => {
  const account = await member('Özge');
  const newPassword = 'açık olsun, şekersiz';
  const me = await arrive(account.at('/account'));
  await me.link('Password and data').click();
  await me.page.getByLabel('Present password').fill(PASSWORD);
  await me.page.getByLabel('New password').fill(newPassword);
  await me.button('Change the password').click();
  await expect(me.page.getByLabel('New password')).toBeEmpty();

  const [download] = await Promise.all([
    me.page.waitForEvent('download'),
    me.button('Download my data').click(),
  ]);
  expect(JSON.parse(readFileSync(await download.path(), 'utf8')).account.username).toBe(
    account.name,
  );

  await me.button('Delete my account').click();
  await me.page.getByLabel('I understand').check();
  await me.page.getByLabel('Your password').fill(PASSWORD);
  await me.button('Delete for good').click();
  await expect(me.page.getByRole('alert')).toHaveText('That is not your password.');
  await me.page.getByLabel('Your password').fill(newPassword);
  await me.button('Delete for good').click();
  await expect(me.button('Quick Play')).toBeVisible();
  await me.link('Sign in').click();
  await signIn(me, account.name, newPassword);
  await expect(me.page.getByRole('alert')).toHaveText('The username or the password is wrong.');
});

test('a banned player is told why and until when, also at sign-in, and can export and delete', async ({
  arrive,
  member,
  admin,
}) => {
  const account = await member('Kaba');
  const me = await arrive(account.at('/friends'));
  await expect(me.button('Send a request')).toBeVisible();
  await admin.put(`/staff/players/${account.id}/ban`, {
    reason: 'Selling <i>chips</i>.',
    hours: 72,
  });
  await expect(me.text('Reason: Selling <i>chips</i>.')).toBeVisible();
  await me.button('Sign out').click();
  await me.link('Sign in').click();
  await signIn(me, account.name, PASSWORD);
  await expect(me.text(/^The ban ends on .+\.$/)).toBeVisible();
  await me.expectAccessible();

  await Promise.all([me.page.waitForEvent('download'), me.button('Download my data').click()]);
  await me.button('Delete my account').click();
  await me.page.getByLabel('Your password').fill(PASSWORD);
  await me.page.getByLabel('I understand that this cannot be undone').check();
  await me.button('Delete for good').click();
  await expect(me.button('Quick Play')).toBeVisible();
});
