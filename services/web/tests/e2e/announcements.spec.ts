import { Account } from './account';
import { firstAdmin } from './club';
import { Clerk, expect, MARKUP, seatTogether, test } from './office';

const CLUB = { PISTI_SITE_NAME: 'Moda Pişti Kulübü', PISTI_SITE_COLOUR: 'green' };
const RED = 'rgb(163, 36, 31)';

test('an announcement and maintenance reach a visitor and a table, and outlast a stop', async ({
  arrive,
  ownServer,
}) => {
  // Knock-outs are postponed for minutes after maintenance, which would fail the tests that follow.
  await ownServer.start(CLUB);
  await firstAdmin(ownServer);
  const baseURL = ownServer.url;
  const member = (stem: string) => new Account(baseURL).signUp(stem);
  const [ada, can] = [await member('ada'), await member('can')];
  const me = await arrive({ ...ada.at(`/t/${await seatTogether(ada, can)}`), baseURL });
  const visitor = await arrive({ baseURL, locale: 'tr-TR' });
  const desk = await arrive({
    baseURL,
    path: '/staff/announcements',
    viewport: { width: 1440, height: 900 },
  });
  const boss = new Clerk(desk.page, 'ocakci');
  await boss.signIn();

  const texts = { 'Turkish text': 'Çay hazır', 'English text': MARKUP };
  await boss.carryOut('New announcement', texts, 'Announce it');
  await expect(visitor.text('Çay hazır')).toBeVisible();
  await expect(me.text(MARKUP)).toBeVisible();
  await me.button('Close: Announcement').click();
  await boss.carryOut('Withdraw', {}, 'Withdraw the announcement');
  await expect(visitor.text('Çay hazır')).toBeHidden();

  const rules = Array.from({ length: 40 }, (_, index) => `${index + 1}. kural`).join('\n');
  await boss.carryOut('New announcement', { 'Turkish text': rules }, 'Announce it');
  await expect(visitor.text('1. kural')).toBeVisible();
  await expect(visitor.text('40. kural')).toBeHidden();
  await visitor.button('Tamamını oku').click();
  await expect(visitor.text('40. kural')).toBeVisible();
  await visitor.button('Kısalt').click();
  await me.button('Close: Announcement').click();

  await boss.carryOut('Begin maintenance', { 'Turkish text': 'Yeni sürüm' }, 'Begin maintenance');
  await expect(visitor.text('Yeni sürüm')).toBeVisible();
  await expect(me.text('Your match goes on.')).toBeVisible();
  await Promise.all([visitor.expectAccessible(), boss.expectAccessible()]);

  const late = await arrive({ ...(await member('ece')).at('/'), baseURL, serviceWorkers: 'allow' });
  await expect(late.text('No new online match starts for now.')).toBeVisible();
  await expect(late.link('Moda Pişti Kulübü').getByText('Moda')).not.toHaveCSS('font-size', '0px');
  await expect(late.page.getByRole('region', { name: 'Maintenance' })).toHaveCSS('color', RED);
  await late.page.waitForFunction(() => navigator.serviceWorker.controller);
  await ownServer.kill();
  await late.page.reload();
  await expect(late.text('Yeni sürüm')).toBeVisible();
  await ownServer.start(CLUB);
  await late.button('Play the bots').click();
  await expect(late.page).toHaveURL('/practice');

  await boss.carryOut('End maintenance', {}, 'End maintenance');
  await expect(visitor.text('Yeni sürüm')).toBeHidden();
});

test('a message reaches its player as text, also during a ban', async ({
  admin,
  arrive,
  hire,
  member,
}) => {
  const ada = await member('ada');
  const me = await arrive(ada.at('/'));
  const agent = await hire('support', `/staff/players/${ada.id}`);

  await agent.carryOut('Write a message', { Message: MARKUP }, 'Send');
  await expect(me.text(MARKUP)).toBeVisible();
  await expect(agent.row(MARKUP)).toContainText('Unread');

  await admin.put(`/staff/players/${ada.id}/ban`, { reason: 'şike' });
  await expect(me.text('Messages from the staff')).toBeVisible();
  await expect(me.text(MARKUP)).toBeVisible();

  await agent.carryOut('Write a message', { Message: 'İtirazını okuduk.' }, 'Send');
  await me.button('Check again').click();
  await expect(me.text('İtirazını okuduk.')).toBeVisible();

  await admin.call('DELETE', `/staff/players/${ada.id}/ban`);
  await me.button('Check again').click();
  await expect(me.page.getByRole('dialog', { name: 'The ban is over' })).toBeVisible();
});
