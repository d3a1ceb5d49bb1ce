import { Account, PASSWORD } from './account';
import { expect, goTo, test } from './club';
import { freshName } from './fixtures';
import type { Player } from './player';

/** The server does what is asked, and its first answer never arrives. */
const loseAnswer = ({ page }: Player, path: string) =>
  page.route(`**/v1${path}`, (route) => route.fetch().then(() => route.abort()), { times: 1 });

test('a guest is warned before anything that loses the account, also while it is not known whose it is', async ({
  arrive,
  member,
}) => {
  const other = await member('Ece');
  const me = await arrive({ path: '/account' });
  await me.enterAsGuest('Look around as a guest');
  await expect(me.link('Keep this account')).toBeVisible();
  await me.link('Sign in').first().click();
  await expect(me.text(/this one is lost for good/)).toBeVisible();

  await me.page.route('**/v1/me', (route) => route.abort());
  await me.page.routeWebSocket('**/v1/me/stream*', (socket) => socket.close());
  await me.page.goto('/account');
  await me.button('Sign out').click();
  await expect(me.text(/If you are a guest, you cannot get this account back/)).toBeVisible();
  await me.page.goto('/sign-up');
  await me.signUp(freshName('Ada'));
  await expect(me.page.getByRole('alert')).toContainText('cannot be reached');

  await me.link('I have an account').click();
  await expect(me.button('Sign in')).toBeVisible();
  await me.page.getByLabel('Username').fill(other.name);
  await me.page.getByLabel('Password').fill(PASSWORD);
  await me.button('Sign in').click();
  await me.expectAccessible();
  await me.page.unroute('**/v1/me');
  await me.button('Sign in anyway').click();
  await expect(me.link(other.name)).toBeVisible();
  await me.page.goto('/sign-up');
  await expect(me.text('To use another account, sign out first.')).toBeVisible();
});

test('a step whose answer is lost has worked, and says so', async ({ arrive }) => {
  const name = freshName('Ada');
  const me = await arrive({ path: '/account' });
  await me.enterAsGuest('Look around as a guest');
  await me.link('Keep this account').click();
  await loseAnswer(me, '/me/upgrade');
  await me.signUp(name);
  await expect(me.text(`Your account is kept. Its name is ${name}.`)).toBeVisible();

  await me.page.goto('/account/security');
  await me.page.getByLabel('Present password').fill(PASSWORD);
  await me.page.getByLabel('New password').fill('yeni bir parola');
  await loseAnswer(me, '/me/password');
  await me.button('Change the password').click();
  await expect(me.page.getByRole('alert')).toContainText('cannot be reached');
  await me.button('Change the password').click();
  await expect(me.text('Your password is changed.')).toBeVisible();

  await me.button('Delete my account').click();
  await me.page.getByLabel('Your password').fill('yeni bir parola');
  await me.page.getByLabel('I understand').check();
  await loseAnswer(me, '/me/deletion');
  await me.button('Delete for good').click();
  await expect(me.text('Your account is deleted.')).toBeVisible();
});

test('a player at a table is told of a session that ended elsewhere, and of a ban', async ({
  arrive,
  member,
  admin,
}) => {
  const account = await member('Kaba');
  const { table_id } = await account.post('/practice', { players: 2, level: 'easy' });
  const me = await arrive(account.at(`/t/${table_id}`));
  await expect(me.cards().first()).toBeVisible();
  await account.call('DELETE', '/sessions/current');
  await me.page
    .getByRole('dialog', { name: 'Your session has ended' })
    .getByText('Sign in')
    .click();
  await me.page.getByLabel('Username').fill(account.name);
  await me.page.getByLabel('Password').fill(PASSWORD);
  await me.button('Sign in').click();
  await expect(me.cards().first()).toBeVisible();

  await admin.put(`/staff/players/${account.id}/ban`, { reason: 'Selling chips.' });
  await expect(me.text('Reason: Selling chips.')).toBeVisible();
  await expect(me.text('The ban is for good.')).toBeVisible();
  await admin.call('DELETE', `/staff/players/${account.id}/ban`);
  await me.page.reload();
  await expect(me.page.getByRole('dialog', { name: 'The ban is over' })).toBeVisible();
});

test('a banned guest plays on when the ban runs out, or is lifted', async ({ arrive, admin }) => {
  const guest = new Account(admin.url);
  const { token, account_id } = await guest.post('/guests', { adult: true, accept_terms: true });
  guest.token = token;
  const me = await arrive(guest.at('/'));
  await expect(me.button('Quick Play')).toBeVisible();
  await me.page.clock.install();
  await admin.put(`/staff/players/${account_id}/ban`, { reason: 'Spam.', hours: 1 });
  await expect(me.text(/^The ban ends on/)).toBeVisible();

  // The server's clock cannot be moved, so there the ban is lifted.
  await admin.call('DELETE', `/staff/players/${account_id}/ban`);
  await me.page.clock.fastForward('01:01:00');
  await expect(me.button('Quick Play')).toBeVisible();

  await admin.put(`/staff/players/${account_id}/ban`, { reason: 'Spam.' });
  await expect(me.text('The ban is for good.')).toBeVisible();
  await admin.call('DELETE', `/staff/players/${account_id}/ban`);
  await goTo(me, 'Friends');
  await expect(me.button('Send a request')).toBeVisible();
});
