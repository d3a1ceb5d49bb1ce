import { expect, freshName, test } from './fixtures';

test('an adult signs up with a Turkish name, signs out and signs in again', async ({ arrive }) => {
  const name = freshName('Işıl');
  const me = await arrive({ path: '/sign-up' });
  await me.signUp(name, `${new Date().getFullYear() - 10}-01-01`);
  await expect(me.page.getByRole('alert')).toHaveText('You must be 18 or older to play.');
  await me.signUp(name);
  await me.link(name).click();
  await me.button('Sign out').click();

  await me.link('Sign in').click();
  await me.page.getByLabel('Username').fill(name);
  await me.page.getByLabel('Password').fill('not the password');
  await me.button('Sign in').click();
  await expect(me.page.getByRole('alert')).toHaveText('The username or the password is wrong.');
  await me.page.getByLabel('Password').fill('demli bir çay lütfen');
  await me.button('Sign in').click();
  await expect(me.link(name)).toBeVisible();
});

test('a guest becomes a full account and keeps their room', async ({ arrive }) => {
  const name = freshName('Çağrı');
  const me = await arrive();
  await me.enterAsGuest('Open a room');
  await expect(me.button('Leave the room')).toBeVisible();
  await me.page.getByRole('banner').getByRole('link').last().click();
  await me.link('Keep this account').click();
  await me.signUp(name);
  await expect(me.link(name)).toBeVisible();
  await expect(me.link('Back to your room')).toBeVisible();
});

test("a guest is asked before a minor's birth date is sent, and told why the account closes", async ({
  arrive,
}) => {
  const me = await arrive({ path: '/friends' });
  await me.enterAsGuest('Look around as a guest');
  await expect(me.button('Send a request')).toBeVisible();
  await me.page.goto('/sign-up');
  const slip = () => me.signUp(freshName('Ece'), `${new Date().getFullYear() - 14}-01-01`);
  await slip();
  await me.button('Cancel').click();
  await expect(me.button('Keep this account')).toBeVisible();

  await slip();
  await me.page.getByLabel('This is my date of birth', { exact: true }).check();
  await me.button('Confirm and close the account').click();
  await expect(me.page.getByRole('alert')).toContainText('You must be 18 or older to play');
  await expect(me.link('Sign in')).toBeVisible();
});

test('new Terms are shown and accepted on the way to a table', async ({ arrive, ownServer }) => {
  await ownServer.start();
  const me = await arrive({ baseURL: ownServer.url, path: '/sign-up' });
  await me.signUp('İrem');
  await expect(me.link('İrem')).toBeVisible();
  await ownServer.kill();
  await ownServer.start({ PISTI_TERMS_VERSION: '99' });

  await me.page.reload();
  await expect(me.text('The Terms have changed')).toBeVisible();
  await me.button('Open a room').click();
  await me.button('I accept the Terms').click();
  await expect(me.button('Leave the room')).toBeVisible();
});
