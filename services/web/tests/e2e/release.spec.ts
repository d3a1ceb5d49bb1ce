import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect, type AddressInfo } from 'node:net';
import { pipeline } from 'node:stream';
import { expect, test } from './fixtures';

test('a new release waits for the lobby, and the match goes on under it', async ({
  arrive,
  serverUrl,
}) => {
  // The same files, with a service worker that changes on demand.
  let release = 1;
  const mirror = createServer(async (request, response) => {
    const answer = await fetch(serverUrl + request.url);
    response.writeHead(answer.status, { 'Content-Type': answer.headers.get('Content-Type')! });
    response.write(Buffer.from(await answer.arrayBuffer()));
    response.end(request.url === '/sw.js' ? `\n// ${release}` : '');
  })
    // With no socket the page would keep making requests, and one could leave the release waiting.
    .on('upgrade', ({ url, headers }, socket) => {
      const { hostname, port } = new URL(serverUrl);
      const server = connect(Number(port), hostname);
      const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
      server.write(`GET ${url} HTTP/1.1\r\n${lines.join('')}\r\n`);
      pipeline(socket, server, socket, () => {});
    })
    .listen(0, '127.0.0.1')
    .unref();
  await once(mirror, 'listening');

  const me = await arrive({
    baseURL: `http://127.0.0.1:${(mirror.address() as AddressInfo).port}`,
    serviceWorkers: 'allow',
  });
  const isWaiting = () =>
    me.page.evaluate(async () => !!(await navigator.serviceWorker.ready).waiting);
  await me.page.waitForFunction(() => navigator.serviceWorker.controller);
  await me.page.reload();
  await me.button('Play the bots').click();
  await me.play(1);

  release++;
  await me.page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await expect.poll(isWaiting).toBe(true);
  await me.play(1);
  await me.awaitTurn();
  const held = await me.cardNames();
  expect(await isWaiting()).toBe(true);

  await Promise.all([me.page.waitForEvent('load'), me.link('Back to the lobby').click()]);
  expect(await isWaiting()).toBe(false);
  await me.link('Go on with your practice match').click();
  await expect.poll(me.cardNames).toEqual(held);
  mirror.close();
});
