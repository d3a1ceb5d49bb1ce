import { expect, test } from './club';

test('a name opens a profile, which follows its player until they hide it', async ({
  arrive,
  member,
}) => {
  const [ada, can] = await Promise.all([member('Işıl'), member('Can')]);
  await ada.abandonAMatch();
  await ada.post('/friends/requests', { username: can.name });
  const his = await arrive(can.at('/friends'));
  await his.link(ada.name).click();
  await expect(his.page.getByRole('heading', { level: 1 })).toHaveText(ada.name);
  await expect(his.page.getByRole('img', { name: /SP went from 0 to 0/ })).toBeVisible();
  await expect(his.text('You have not finished a match together yet.')).toBeVisible();
  await his.button('Accept the friend request').click();
  await expect(his.text(/^Your friend ·/)).toBeVisible();
  await his.expectAccessible();

  const hers = await arrive(ada.at('/account/profile'));
  await hers.page.getByRole('radio', { name: 'Captain' }).check();
  await hers.page.getByLabel('Show my profile to other players').uncheck();
  await expect(his.text(/has no public profile/)).toBeVisible();
  await expect(his.text('SP over time')).toBeHidden();
  await his.expectAccessible();
  expect(await ada.get('/me')).toMatchObject({ avatar: 'captain', profile_hidden: true });

  await hers.page.getByLabel('Show my profile to other players').check();
  await expect(his.text('SP over time')).toBeVisible();
});

test('at a table a profile opens over the screen', async ({ arrive, member }) => {
  const [ada, can] = await Promise.all([member('Ada'), member('Can')]);
  const { code } = await ada.post('/rooms', { players: 2 });
  await can.post(`/rooms/${code}/join`);
  const { table_id } = await ada.post(`/rooms/${code}/start`);
  await Promise.all([ada.sit(), can.sit()]);
  const me = await arrive(can.at(`/t/${table_id}`));
  await expect(me.cards()).toHaveCount(4);
  await me.link(ada.name).press('Enter');
  await expect(me.page.getByRole('dialog', { name: ada.name })).toContainText('Level 1');
  await me.expectAccessible();
  await me.page.keyboard.press('Escape');
  await me.awaitNoDialog();
  await expect(me.page).toHaveURL(new RegExp(`/t/${table_id}$`));
});
