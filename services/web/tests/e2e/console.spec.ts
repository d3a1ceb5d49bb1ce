import { execFileSync } from 'node:child_process';
import { PASSWORD } from './account';
import { expect, PYTHON, test, type Clerk } from './office';

const tokenOf = ({ page }: Clerk) =>
  page.evaluate(() => JSON.parse(localStorage.getItem('pisti.staff-token')!));

async function endSession(clerk: Clerk) {
  const headers = { Authorization: `Bearer ${await tokenOf(clerk)}` };
  await clerk.page.request.delete('/v1/staff/sessions/current', { headers });
}

/** What an authenticator app will show in so many seconds. */
function codeOf(secret: string, seconds: number): string {
  const script = `from tests.services.integrity.office import app_code
print(app_code("${secret}", ${Date.now() + 1000 * seconds}))`;
  return execFileSync(PYTHON, ['-c', script], { env: { PYTHONPATH: '../..' } })
    .toString()
    .trim();
}

test('a long complaint is answered in Turkish, across the end of a session', async ({
  member,
  hire,
}) => {
  const account = await member('Zeynep');
  const table = await account.abandonAMatch('kahvehane');
  await account.post('/disputes', { table_id: table, text: 'Çiplerim gitti.\n'.repeat(120) });
  const boss = await hire('admin', `/staff/matches/${table}`);
  const { page } = boss;
  await boss.button('TR: Türkçe').click();
  await page.reload();

  await expect(page.getByRole('region', { name: 'Bulgular' })).toContainText(
    'masadan kalktığı için 500 çipini kaybetti',
  );
  await expect(page.getByRole('listbox')).toContainText('Masa açıldı.');
  const cloth = await page.getByRole('region', { name: 'Masa', exact: true }).boundingBox();
  expect(cloth!.height).toBeLessThan(700);
  await boss.expectAccessible();

  await boss.field('Yanıtın').fill('Baktık: masadan kalkmışsın.');
  await endSession(boss);
  await boss.carryOut(`İade et: ${account.name}`, { Çip: '5.000' }, 'İadeyi öde');
  await expect(boss.text('Oturumun sona erdi.')).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(boss.field('Yanıtın')).toBeHidden();
  await boss.field('Parola').fill(PASSWORD);
  await page.keyboard.press('Enter');
  await boss.button('İadeyi öde').click();
  await expect(page.getByRole('alert')).toHaveText(
    'Çip: 1 ile 1.000 (kazananın payı) arasında olmalı.',
  );
  await page.keyboard.press('Escape');
  await boss.button('Yanıtı gönder').click();
  await expect(boss.field('Verilen yanıt')).toHaveText('Baktık: masadan kalkmışsın.');

  await boss.link(account.name).click();
  await expect(boss.text('Son yedi günde sohbette ihlal yok.')).toBeVisible();
  await boss.carryOut('VIP yap', { Bitiş: '2020-01-01T00:00' }, 'Kaydet');
  await expect(page.getByRole('alert')).toContainText('geçmişte kaldı');
  await page.keyboard.press('Escape');
  await boss.link('Denetim kaydında gör').click();
  await expect(boss.row('İtirazı yanıtlama')).toBeVisible();

  await account.post('/me/deletion', { password: PASSWORD });
  await page.goto(`/staff/matches/${table}`);
  await expect(boss.text('Hesap silinmiş: iade yapılamaz')).toBeVisible();
  await expect(boss.button(/^İade et/)).toHaveCount(0);
});

test('a member sets up the second factor that is required, and signs in with it', async ({
  admin,
  hire,
}) => {
  const clerk = await hire('support');
  const { page } = clerk;
  await admin.put(`/staff/members/${clerk.name}`, { second_factor_required: true });
  await clerk.button('Refresh').click();

  await clerk.field('Current password').fill(PASSWORD);
  await page.keyboard.press('Enter');
  const link = page.getByRole('link', { name: /QR code/ });
  const secret = new URL((await link.getAttribute('href'))!).searchParams.get('secret')!;
  await expect(link.getByRole('img')).not.toHaveJSProperty('naturalWidth', 0);
  await clerk.expectAccessible();
  await page.keyboard.type(`${codeOf(secret, 0)}\n`);
  await expect(page.getByRole('heading', { name: 'Disputes' })).toBeVisible();

  await clerk.button('Sign out').click();
  await clerk.signIn();
  await expect(clerk.field('Code')).toBeFocused();
  await page.keyboard.type('12345\n');
  await expect(page.getByRole('alert')).toContainText('That code is wrong');
  await clerk.field('Code').fill(codeOf(secret, 30));
  await page.keyboard.press('Enter');
  await expect(clerk.link('Disputes')).toBeVisible();
});
