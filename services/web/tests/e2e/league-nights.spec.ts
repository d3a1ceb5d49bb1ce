import { expect, rowWith, test } from './club';

test('a member holds a night, and the invited come by a notice and by the link', async ({
  arrive,
  member,
}) => {
  const [host, named, linked] = await Promise.all([member('Ayşe'), member('Can'), member('Işıl')]);
  const [me, friend] = await Promise.all([arrive(host.at('/tournaments')), arrive(named.at('/'))]);
  await me.page.getByRole('link', { name: 'Hold a league night' }).click();
  await me.page.getByLabel('Name (optional)').fill('Cuma Ligi');
  await me.page.getByLabel('Invite by name').fill(`${named.name}, Kimse_yok`);
  await me.button('Announce it').click();
  await expect(me.text('Nobody has the name “Kimse_yok”.')).toBeVisible();
  await me.expectAccessible();
  await me.page.getByLabel('Invite by name').fill(named.name);
  await me.button('Announce it').click();
  await expect(me.page.getByRole('heading', { name: 'Cuma Ligi' })).toBeVisible();

  await friend.page.getByRole('link', { name: `${host.name} invites you` }).click();
  await friend.button('I cannot come').click();
  await expect(rowWith(me, named.name)).toContainText('Cannot come');

  const newcomer = await arrive(
    linked.at(await me.page.getByLabel('Invitation link').inputValue()),
  );
  await expect(newcomer.text(`Held by ${host.name}`)).toBeVisible();
  await expect(rowWith(me, linked.name)).toContainText('By the link');
  await me.expectAccessible();

  await me.button(`Remove: ${linked.name}`).click();
  await me.page.getByRole('dialog').getByRole('button', { name: 'Remove' }).click();
  await expect(newcomer.page.getByRole('heading', { name: 'Cuma Ligi' })).toBeHidden();
});
