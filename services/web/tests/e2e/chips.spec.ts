import { expect, goTo, rowWith, shortenPages, test } from './club';
import { freshName } from './fixtures';

test('a new player sits in Kahvehane, wins, and sees 950 chips, more SP and a place in the league', async ({
  arrive,
}) => {
  test.slow();
  const newcomer = async (stem: string) => {
    const me = await arrive({ path: '/lounges', settings: { rules: 'cafe' } });
    const name = freshName(stem);
    await me.link('Create an account').click();
    await me.signUp(name);
    await expect(me.page.getByRole('link', { name: 'Wallet 10,000' })).toBeVisible();
    await me.button('Sit down: Kahvehane').click();
    return { me, name };
  };
  const both = [await newcomer('Işıl'), await newcomer('Çağrı')];
  await Promise.all(both.map(({ me }) => me.playOut()));
  const firstWon = await both[0]!.me.page.getByRole('dialog', { name: /You won/ }).isVisible();
  const [winner, loser] = firstWon ? both : both.toReversed();
  const { me, name } = winner!;

  await me.page.goto('/wallet');
  await expect(rowWith(me, 'Match won')).toContainText(/After 50 commission.*\+950.*10,450/s);
  await expect(rowWith(me, 'Kahvehane')).toContainText('−500');
  await me.page.getByRole('link', { name: /Match won/ }).click();
  await expect(me.text('You staked 500 and received 950, after 50 commission.')).toBeVisible();
  await expect(me.text(loser!.name)).toBeVisible();

  await me.page.getByRole('banner').getByRole('link', { name }).click();
  await expect(me.page.getByRole('definition').first()).toHaveText('20');
  await goTo(me, 'League');
  await expect(me.page.getByRole('row', { name })).toContainText('+20');
  await expect(me.text('Your place')).toBeVisible();
  await me.expectAccessible();

  await loser!.me.page.goto('/wallet');
  await expect(rowWith(loser!.me, 'Match lost')).toContainText(/stake of 500 is lost.*9,500/s);
});

test('the daily bonus is paid once, and the statement is read page by page, in Turkish', async ({
  arrive,
  member,
  admin,
}) => {
  const account = await member('Gül');
  const note = '<b>İyi bayramlar</b>';
  await admin.post(`/staff/players/${account.id}/grants`, { key: account.id, amount: 2500, note });
  const me = await arrive({ ...account.at('/wallet'), locale: 'tr-TR' });
  await shortenPages(me, /statement/, 2);
  await me.button('Bonusu al: 1.000 çip').click();
  await expect(me.text('Bugünün bonusunu aldın')).toBeVisible();
  await expect(rowWith(me, 'Günlük bonus')).toContainText(/\+1\.000.*13\.500/s);
  await expect(rowWith(me, note)).toContainText('+2.500');
  await expect(me.page.getByRole('listitem')).toHaveCount(2);
  await me.button('Daha fazla göster').click();
  await expect(rowWith(me, 'Hoş geldin çipleri')).toContainText('+10.000');
  await expect(me.button('Hepsi bu kadar')).toBeFocused();
});

test('a locked lounge says why, and leads to what opens it', async ({ arrive }) => {
  const me = await arrive({ path: '/lounges' });
  await me.enterAsGuest('Look around as a guest');
  await expect(rowWith(me, 'That needs a full account')).toHaveCount(5);
  await me.link('Make one').first().click();
  await me.signUp(freshName('Şule'));
  await expect(me.button('Sit down: Kahvehane')).toBeVisible();
  await expect(rowWith(me, 'Kapalıçarşı')).toContainText('You need 15,000 more chips');
  await expect(rowWith(me, 'Has Oda')).toContainText('This lounge is for women and VIP members.');
});

test('a break taken elsewhere ends the wait for a lounge, and says so', async ({
  arrive,
  member,
}) => {
  const account = await member('Ece');
  const me = await arrive({ ...account.at('/lounges'), settings: { rules: 'cafe', players: 4 } });
  await me.button('Sit down: Kahvehane').click();
  await expect(me.text('Waiting for people only')).toBeVisible();
  await account.post('/me/break', { days: 1 });
  await expect(rowWith(me, 'You are on a break')).toHaveCount(5);
  await expect(me.link('Play without chips')).toHaveCount(5);
});
