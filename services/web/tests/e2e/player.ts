import { readFileSync } from 'node:fs';
import { expect, type Page } from '@playwright/test';
import type Axe from 'axe-core';
import { pisti } from '../server.js';

const WCAG_AA = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa', 'best-practice'];
const AXE = readFileSync(new URL(import.meta.resolve('axe-core/axe.min.js')), 'utf8');

/** Runs in the page. Only the violations are described and sent back. */
async function findViolations(tags: string[]) {
  const { axe } = window as typeof window & { axe: typeof Axe };
  const { violations } = await axe.run({ runOnly: tags, resultTypes: ['violations'] });
  return violations.map(({ id, nodes }) => [
    id,
    nodes.map((node) => `${node.html} ${node.failureSummary}`),
  ]);
}

/** Runs in the page. It waits for what the player must do next; `playing` plays each card itself. */
async function awaitMove(playing: boolean) {
  for (;;) {
    const dialog = document.querySelector('dialog')?.textContent;
    const card = document.querySelector<HTMLElement>('button[aria-disabled=false]');
    if (dialog && /You won|You lost/.test(dialog)) return 'over';
    if (dialog?.includes('Next hand')) return 'sheet';
    if (card && !dialog && !playing) return 'turn';
    if (!dialog) card?.click();
    await new Promise((resolve) => setTimeout(resolve, 4));
  }
}

/** Somebody at a browser, who finds things by what they are called. */
export class Player {
  constructor(readonly page: Page) {}

  button = (name: string | RegExp) => this.page.getByRole('button', { name, exact: true });
  link = (name: string) => this.page.getByRole('link', { name, exact: true });
  text = (words: string | RegExp) => this.page.getByText(words).filter({ visible: true }).first();
  cards = () => this.page.getByRole('group', { name: 'Your cards' }).getByRole('button');
  pile = () => this.page.getByRole('img', { name: /on the table|table is empty/ });
  result = () => this.page.getByRole('dialog', { name: /You won|You lost/ });
  cardNames = () =>
    this.cards()
      .locator('img')
      .evaluateAll((all) => all.map((image) => image.getAttribute('alt')));

  async enterAsGuest(by: string) {
    await this.button(by).click();
    await this.button(/play as a guest/).click();
  }

  async signUp(username: string, birthDate = '1990-05-17') {
    await this.page.getByLabel('Username').fill(username);
    await this.page.getByLabel('Password').fill('demli bir çay lütfen');
    await this.page.getByLabel('Date of birth').fill(birthDate);
    await this.page.getByLabel('I accept the Terms').check();
    await this.page.getByLabel('Password').press('Enter');
  }

  /** From the next page load on, loses the frames to a table that hold these words. */
  async loseFramesWith(words: string) {
    const loss = { count: 0, isOn: true };
    await this.page.routeWebSocket(/tables.*stream/, (socket) => {
      const server = socket.connectToServer();
      socket.onMessage((frame) =>
        loss.isOn && String(frame).includes(words) ? loss.count++ : server.send(frame),
      );
    });
    return loss;
  }

  /** Lets these requests through, but keeps their answers back until the returned function is called. */
  async holdAnswers(method: string, url: string) {
    let release = () => {};
    const released = new Promise<void>((resolve) => (release = resolve));
    await this.page.route(url, async (route) => {
      if (route.request().method() !== method) return route.fallback();
      const response = await route.fetch();
      await released;
      await route.fulfill({ response });
    });
    return async () => {
      const answered = this.page.waitForEvent('requestfinished', (it) => it.method() === method);
      release();
      await answered;
    };
  }

  /** A tab is taken only to a table that is found after it first heard where the player is. */
  async awaitFollowing() {
    await this.page.waitForFunction(() => sessionStorage.getItem('pisti.last-table') !== null);
  }

  /** News on the line can overtake a form's answer, and `fill` and `press` reach behind a dialog. */
  async awaitNoDialog() {
    await expect(this.page.getByRole('dialog')).toHaveCount(0);
  }

  async awaitTurn() {
    await expect(this.cards().first()).toHaveAttribute('aria-disabled', 'false');
  }

  /** Plays by keyboard alone, until the result shows or so many cards are down. */
  async play(cards = Infinity) {
    for (let played = 0; played < cards;) {
      const next = await this.page.evaluate(awaitMove, false);
      if (next === 'over') return;
      if (next === 'sheet') await this.button('Next hand').press('Enter');
      else {
        await this.page.keyboard.press('1');
        await this.page.keyboard.press('Enter');
        played++;
      }
    }
  }

  /** Plays to the result from inside the page, which is many times quicker than from outside. */
  async playOut() {
    await expect(this.button(/^Score sheet:/)).toBeVisible();
    // Drawing hundreds of plays without a graphics card would take most of the time.
    const show = (display: string) =>
      this.page.locator('main').evaluate((main, to) => (main.style.display = to), display);
    await show('none');
    await this.page.evaluate(awaitMove, true);
    await show('');
  }

  /** The final score as shown, this player's side first. */
  async score() {
    return (await this.result().getByRole('definition').allTextContents()).map(Number);
  }

  /** Saves the record, and has `pisti replay` judge it. */
  async replayedRecord() {
    const [download] = await Promise.all([
      this.page.waitForEvent('download'),
      this.button('Save the record').click(),
    ]);
    const path = await download.path();
    return {
      record: JSON.parse(readFileSync(path, 'utf8')),
      replayed: JSON.parse(pisti('replay', path, '--json')),
    };
  }

  async expectAccessible() {
    // Loading axe costs more than a check, so it is done once for each document.
    if (!(await this.page.evaluate(() => 'axe' in window))) await this.page.evaluate(AXE);
    expect(await this.page.evaluate(findViolations, WCAG_AA)).toEqual([]);
  }
}
