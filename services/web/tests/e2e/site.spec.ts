import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, MARKUP, test } from './office';

const svg = (inside: string) =>
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 50 70">${inside}</svg>`;

const FILES = {
  'logo.svg': svg('<circle cx="25" cy="35" r="24"/><script>throw new Error("It ran")</script>'),
  'back.svg': svg('<rect width="50" height="70" fill="navy"/>'),
  'privacy.en.txt': `Your data stays with us.\n\n${MARKUP}`,
  'cosmetics.toml': '[card_backs.classic]\nname = "Moda"\npicture = "back.svg"',
};

test('an installed app takes on the operator’s site, and keeps it offline', async ({
  arrive,
  ownServer,
}, { outputDir }) => {
  await ownServer.start();
  const me = await arrive({ baseURL: ownServer.url, serviceWorkers: 'allow' });
  const { page } = me;
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  mkdirSync(outputDir, { recursive: true });
  for (const [name, content] of Object.entries(FILES))
    writeFileSync(join(outputDir, name), content);
  await ownServer.kill();
  await ownServer.start({
    PISTI_SITE_NAME: '<b>Moda</b>',
    PISTI_SITE_COLOUR: '#1d4ed8',
    PISTI_SITE_PAGE_COLOUR: 'white',
    PISTI_SITE_TABLE_COLOUR: 'skyblue',
    PISTI_SITE_FOLDER: outputDir,
  });

  await page.goto('/privacy');
  await expect(page).toHaveTitle('Privacy · <b>Moda</b>');
  await expect(me.text(MARKUP)).toBeVisible();
  await me.expectAccessible();
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await me.link('<b>Moda</b>').click();
  await page.locator('script#site').waitFor({ state: 'attached' });

  await ownServer.kill();
  await page.reload();
  await expect(page).toHaveTitle('<b>Moda</b>');
  await expect(me.button('Quick Play')).toHaveCSS('background-color', 'rgb(29, 78, 216)');
  const logo = await page.locator('header img').getAttribute('src');
  await me.button('Play the bots').click();
  const back = page.locator('img[src^="/assets/site-"]').first();
  await back.evaluate((image: HTMLImageElement) => image.decode());
  await page.goto(logo!);
  await expect(page.locator('circle')).toBeVisible();
});

test('a player writes to support, and the answer appears while they wait', async ({
  arrive,
  hire,
  member,
}) => {
  const account = await member('soran');
  const [me, agent] = [await arrive(account.at('/support')), await hire('support')];
  await me.page.getByLabel('Your message').fill(MARKUP);
  await me.button('Send').click();
  await expect(me.text('With support')).toBeVisible();

  await agent.link('Requests').click();
  await agent.expectMarkupAsText();
  await agent.expectAccessible();
  await agent.carryOut(
    `Answer: ${account.name}`,
    { 'Your answer': 'Hallettik.' },
    'Send the answer',
  );

  await expect(me.text('Hallettik.')).toBeVisible();
  await me.expectAccessible();
  await expect(agent.row(account.name)).toHaveCount(0);
});
