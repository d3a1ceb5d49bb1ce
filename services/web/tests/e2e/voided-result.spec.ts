import { expect, test } from './club';

test('a result that support voids changes before the player’s eyes, and shows no gain', async ({
  admin,
  arrive,
  member,
}) => {
  const account = await member('Nur');
  await account.post('/queue', { players: 2, rules: 'classic', lounge: 'kahvehane' });
  const id = await account.sit();
  const me = await arrive(account.at(`/t/${id}`));
  await me.playOut();
  await expect(me.text(/you now have/)).toBeVisible();

  await expect(() => admin.post(`/staff/matches/${id}/void`, { reason: 'our fault' })).toPass();

  const result = me.page.getByRole('dialog', { name: 'The match was voided' });
  await expect(result).toContainText('Support voided this match');
  await expect(result).not.toContainText(/You won|You lost|chips|SP|Rematch/);
  await me.expectAccessible();
  const back = await arrive({ ...account.at(`/t/${id}`), locale: 'tr-TR' });
  await expect(back.text('Bu maçı destek ekibi iptal etti')).toBeVisible();
});
