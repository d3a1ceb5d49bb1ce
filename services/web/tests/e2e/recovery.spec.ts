import { spawn } from 'node:child_process';
import { freePort } from '../server.js';
import { Account, PASSWORD } from './account';
import { expect, test } from './office';

const PYTHON = process.env.PISTI_PYTHON ?? '../../.venv/bin/python';
const NEW_PASSWORD = 'kahve ve lokum';

test('a guest gets back in by a code though the answer is lost, and a member by a link from staff', async ({
  arrive,
  member,
  hire,
}) => {
  const phone = await arrive({ path: '/account' });
  await phone.enterAsGuest('Look around as a guest');
  await expect(phone.button('Sign out')).toBeVisible();
  await phone.page.goto('/');
  await phone.button('Get a recovery code').click();
  await phone.button('Show my code').click();
  const code = await phone.page.locator('code').innerText();
  await phone.expectAccessible();
  await phone.button('I have kept it').click();
  await expect(phone.button('Get a recovery code')).toBeHidden();

  const me = await arrive({ path: '/sign-in' });
  await me.text('Forgot your password?').click();
  const useCode = async () => {
    await me.page.getByLabel('Recovery code').fill(code.toLowerCase());
    await me.button('Use the code').click();
    await me.button('Bring the account back').click();
  };
  await me.page.route('**/v1/password-resets', (route) => route.fetch().then(() => route.abort()), {
    times: 1,
  });
  await useCode();
  await expect(me.page.getByRole('alert')).toContainText('cannot be reached');
  await me.page.reload();
  await useCode();
  await expect(me.text('Keep this new recovery code')).toBeVisible();
  await expect(phone.link('Use a recovery code')).toBeVisible();

  const ada = await member('Ada');
  const clerk = await hire('moderator', `/staff/players/${ada.id}`);
  await clerk.carryOut('Reset password', {}, 'Make the link');
  const link = await clerk.field('The link').inputValue();
  await clerk.expectAccessible();
  await phone.page.goto(link);
  await phone.page.getByLabel('New password').fill('galatasaray1905');
  await phone.button('Set it and sign in').click();
  await expect(phone.page.getByRole('alert')).toContainText('among the commonest');
  await phone.expectAccessible();
  await phone.page.getByLabel('New password').fill(NEW_PASSWORD);
  await phone.button('Set it and sign in').click();
  await expect(phone.link(ada.name)).toBeVisible();
  await phone.page.goto(link);
  await expect(phone.page.getByRole('alert')).toContainText('has been used');
});

test('a member confirms an address, and gets a link there', async ({ arrive, ownServer }) => {
  const port = `${await freePort()}`;
  const post = spawn(PYTHON, ['-u', '-m', 'aiosmtpd', '--nosetuid', '-l', `127.0.0.1:${port}`]);
  let mail = '';
  post.stdout.on('data', (chunk) => (mail += chunk));
  async function mailed(path: string) {
    const link = () => new RegExp(`${path}#[\\w-]{29}`).exec(mail)?.[0];
    await expect.poll(link).toBeTruthy();
    return link()!;
  }

  try {
    await ownServer.start({
      PISTI_SMTP_HOST: '127.0.0.1',
      PISTI_SMTP_PORT: port,
      PISTI_SMTP_FROM: 'pisti@example.org',
      PISTI_PUBLIC_URL: 'http://localhost',
    });
    const ada = await new Account(ownServer.url).signUp('Ada');
    const me = await arrive({ ...ada.at('/account/security'), baseURL: ownServer.url });
    await me.button('Add an address').click();
    await me.page.getByRole('textbox', { name: 'E-mail address' }).fill('ada@example.org');
    await me.page.getByLabel('Your password').fill(PASSWORD);
    await me.button('Send the link').click();
    await expect(me.text('A link was sent to ada@example.org')).toBeVisible();

    const laptop = await arrive({
      path: await mailed('/confirm-email'),
      baseURL: ownServer.url,
      viewport: { width: 1280, height: 800 },
      settings: { language: 'tr' },
    });
    await laptop.button('Adresi doğrula').click();
    await expect(me.text(/^Confirmed$/)).toBeVisible();
    await me.expectAccessible();
    await ada.post('/me/recovery-code', { password: PASSWORD });

    await laptop.page.goto('/forgot');
    await laptop.page.getByLabel('e-posta adresi').fill(ada.name);
    await laptop.button('Bana bağlantı gönder').click();
    await expect(laptop.text('bağlantı yola çıktı')).toBeVisible();
    await laptop.expectAccessible();
    await laptop.page.goto(await mailed('/reset'));
    await laptop.page.getByLabel('Yeni parola').fill(NEW_PASSWORD);
    await laptop.button('Kaydet ve giriş yap').click();
    await expect(laptop.link(ada.name)).toBeVisible();
    await laptop.button('Kodu sakladım').click();
    await expect(laptop.page).toHaveURL(`${ownServer.url}/`);
  } finally {
    post.kill();
  }
});
