/** Tests of the staff console: members of staff at their desks, and matches for them to look into. */
import type { Page } from '@playwright/test';
import { PASSWORD, type Account } from './account';
import { expect, test as base } from './club';
import { freshName } from './fixtures';
import { Player } from './player';

export const PYTHON = process.env.PISTI_PYTHON ?? '../../.venv/bin/python';
export const MARKUP = '<img src=x onerror="throw 1"><b>bold</b> {1 + 1}';

export class Clerk extends Player {
  constructor(
    page: Page,
    readonly name: string,
  ) {
    super(page);
  }

  field = (label: string) => this.page.getByLabel(label, { exact: true });
  row = (words: string) => this.page.getByRole('row').filter({ hasText: words });
  menu = () => this.page.getByRole('navigation').getByRole('link');

  async signIn(password = PASSWORD) {
    await this.field('Username').fill(this.name);
    await this.field('Password').fill(password);
    await this.field('Password').press('Enter');
  }

  async find(words: string) {
    await this.page.getByRole('searchbox').fill(words);
    await this.page.keyboard.press('Enter');
  }

  /** Opens a form, fills it in and sends it, all by keyboard. */
  async carryOut(opener: string, fields: Record<string, string>, action: string) {
    const dialog = this.page.getByRole('dialog');
    await this.awaitNoDialog();
    await this.button(opener).press('Enter');
    for (const [label, value] of Object.entries(fields))
      await dialog.getByLabel(label, { exact: true }).fill(value);
    await dialog.getByRole('button', { name: action, exact: true }).press('Enter');
  }

  async expectMarkupAsText() {
    await expect(this.text(MARKUP)).toBeVisible();
    await expect(this.page.locator('img[src=x], b:text-is("bold")')).toHaveCount(0);
  }
}

export const test = base.extend<{ hire: (role: string, path?: string) => Promise<Clerk> }>({
  hire: ({ admin, arrive }, use) =>
    use(async (role, path = '/staff') => {
      const username = freshName(role);
      await admin.post('/staff/members', { username, password: PASSWORD, role });
      const { page } = await arrive({ path, viewport: { width: 1440, height: 900 } });
      const clerk = new Clerk(page, username);
      await clerk.signIn();
      await expect(clerk.link('Disputes')).toBeVisible();
      return clerk;
    }),
});

/** Two people at a table of their own, with the first hand dealt. */
export async function seatTogether(host: Account, guest: Account): Promise<string> {
  const { code } = await host.post('/rooms', { players: 2 });
  await guest.post(`/rooms/${code}/join`);
  await host.post(`/rooms/${code}/start`);
  let id = '';
  await expect(async () => {
    id = (await host.get(`/rooms/${code}`)).table_id;
    for (const one of [host, guest])
      await one.post(`/tables/${id}/ready`, { client_seed: 'c0ffee' });
  }).toPass();
  await expect.poll(async () => (await host.get(`/tables/${id}`)).status).toBe('playing');
  return id;
}

export { expect };
