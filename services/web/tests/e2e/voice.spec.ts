/** Chromium's fake microphone beeps, and each page measures what its connections play. */
import { expect, type Page } from '@playwright/test';
import { Account } from './account';
import type { ApiCaller } from './api-caller';
import { firstAdmin, test } from './club';
import { withCoturn } from './coturn';
import type { Player } from './player';

type Tapped = typeof window & { peers: RTCPeerConnection[] };
// A beep adds about ten times this, and silence nothing.
const AUDIBLE = 0.001;

function tapConnections(iceTransportPolicy: RTCIceTransportPolicy) {
  const peers: RTCPeerConnection[] = ((window as Tapped).peers = []);
  window.RTCPeerConnection = class extends RTCPeerConnection {
    constructor(configuration?: RTCConfiguration) {
      super({ ...configuration, iceTransportPolicy });
      peers.push(this);
    }
  };
}

/** What has come in on the connections that the page has not closed. */
const received = (page: Page) =>
  page.evaluate(async () => {
    const total = { packets: 0, energy: 0 };
    for (const peer of (window as Tapped).peers.filter((one) => one.signalingState !== 'closed'))
      (await peer.getStats()).forEach((report) => {
        if (report.type !== 'inbound-rtp') return;
        total.packets += report.packetsReceived;
        total.energy += report.totalAudioEnergy ?? 0;
      });
    return total;
  });

async function expectSound({ page }: Player) {
  await expect(async () => {
    const before = (await received(page)).energy;
    const gain = async () => (await received(page)).energy - before;
    await expect.poll(gain, { timeout: 3000 }).toBeGreaterThan(AUDIBLE);
  }).toPass({ timeout: 90_000 });
}

/** An open microphone sends 50 packets a second, even of silence. */
async function expectNothing({ page }: Player) {
  await expect(async () => {
    const before = (await received(page)).packets;
    await page.waitForTimeout(1000);
    expect((await received(page)).packets).toBeLessThanOrEqual(before);
  }).toPass({ timeout: 30_000 });
}

/** The page learns of no change and closes nothing, so whatever stops, the server stopped. */
async function freeze({ page }: Player) {
  // A question that the table's socket does not know is put to the route.
  await page.evaluate(() => {
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (frame) {
      send.call(this, String(frame).replace('"get","route":"voice"', '"unknown"'));
    };
  });
  await page.route(/\/voice/, (route) => route.abort());
}
const thaw = ({ page }: Player) => page.unroute(/\/voice/);

const makeVip = (admin: ApiCaller, { id }: Account) =>
  admin.put(`/staff/players/${id}/vip`, { until_ms: Date.now() + 86_400_000 });

async function seatTogether(host: Account, other: Account) {
  const { code } = await host.post('/rooms', { players: 2 });
  await other.post(`/rooms/${code}/join`);
  return (await host.post(`/rooms/${code}/start`)).table_id as string;
}

async function openChat(player: Player, table: string, ways: RTCIceTransportPolicy = 'all') {
  await player.page.addInitScript(tapConnections, ways);
  await player.page.goto(`/t/${table}`);
  await player.button('Chat').click();
  return player;
}

test('a VIP is heard, others are not, and a mute, a block or a sanction cuts the sound at the server', async ({
  arrive,
  admin,
  member,
}) => {
  const [vip, plain] = [await member('vip'), await member('sade')];
  await makeVip(admin, vip);
  const id = await seatTogether(vip, plain);
  const speaker = await openChat(await arrive(vip.at('/')), id);
  const listener = await openChat(await arrive(plain.at('/')), id);

  await speaker.button('Speak').click();
  await expect(speaker.text('The table can hear you')).toBeVisible();
  await expect(listener.text(`Microphone on: ${vip.name}`)).toBeVisible();
  expect(await received(listener.page)).toEqual({ packets: 0, energy: 0 });
  await listener.button('Listen').click();
  await expectSound(listener);
  await speaker.expectAccessible();
  await listener.expectAccessible();

  await test.step('neither is given any address of the other', async () => {
    const ends = ({ page }: Player) =>
      page.evaluate(() => {
        const peer = (window as Tapped).peers.at(-1)!;
        const ports = (sdp: string) =>
          [...sdp.matchAll(/ udp \d+ \S+ (\d+) typ/g)].map((m) => +m[1]!);
        return { own: ports(peer.localDescription!.sdp), far: ports(peer.remoteDescription!.sdp) };
      });
    const [one, other] = [await ends(speaker), await ends(listener)];
    for (const port of [...one.far, ...other.far]) {
      expect([...one.own, ...other.own]).not.toContain(port);
      expect(Math.floor(port / 1000)).toBe(20);
    }
    expect(Math.min(one.own.length, one.far.length, other.far.length)).toBeGreaterThan(0);
  });

  await test.step('a real offer from a player who is no VIP is refused', async () => {
    await expect(listener.button('Speak')).toHaveCount(0);
    const offer = await listener.page.evaluate(async () => {
      const peer = new RTCPeerConnection();
      const [track] = (await navigator.mediaDevices.getUserMedia({ audio: true })).getTracks();
      peer.addTransceiver(track!, { direction: 'sendonly' });
      await peer.setLocalDescription();
      return peer.localDescription!.sdp;
    });
    await expect(plain.post(`/tables/${id}/voice/speak`, { offer })).rejects.toThrow('vip_only');
    await expect(vip.post(`/tables/${id}/voice/listen`, { seat: 1 })).rejects.toThrow(
      'not_speaking',
    );
    await expectNothing(speaker);
  });

  for (const way of ['mutes', 'blocks'])
    await test.step(way, async () => {
      await freeze(listener);
      await plain.put(`/tables/${id}/${way}/0`);
      await expectNothing(listener);
      await plain.call('DELETE', `/tables/${id}/${way}/0`);
      await thaw(listener);
      await expectSound(listener);
    });

  await test.step('the fourth offence earns a mute', async () => {
    await Promise.all([speaker, listener].map(freeze));
    for (let offence = 0; offence < 4; offence++)
      await expect(vip.post(`/tables/${id}/chat`, { text: 'siktir git' })).rejects.toThrow();
    await expectNothing(listener);
    await Promise.all([speaker, listener].map(thaw));
    await expect(speaker.text('You are muted for now')).toBeVisible();
    await expect(speaker.button('Speak')).toHaveAttribute('aria-pressed', 'false');
    await expect(listener.text('No microphone is on')).toBeVisible();
  });
});

test('voice comes back after a crash, lasts while the panel is shut, and ends with the match', async ({
  arrive,
  ownServer,
}) => {
  await ownServer.start();
  const admin = await firstAdmin(ownServer);
  const [one, other] = await Promise.all(
    ['bir', 'iki'].map((stem) => new Account(ownServer.url).signUp(stem)),
  );
  const players: Player[] = [];
  const id = await seatTogether(one!, other!);
  for (const account of [one!, other!]) {
    await makeVip(admin, account);
    const player = await openChat(await arrive({ ...account.at('/'), baseURL: ownServer.url }), id);
    await player.button('Speak').click();
    await player.button('Close').click();
    players.push(player);
  }
  for (const player of players) await expectSound(player);

  await ownServer.kill();
  await expectNothing(players[0]!);
  await ownServer.start();
  for (const player of players) await expectSound(player);

  await expect(players[0]!.button('Chat, microphone on')).toBeVisible();
  await other!.post(`/tables/${id}/leave`);
  await one!.post(`/tables/${id}/leave`).catch(() => {});
  for (const player of players) {
    await expect(player.button('Chat, microphone on')).toHaveCount(0);
    await expectNothing(player);
  }
});

test('players who have no direct way to Janus hear each other through coturn, over TCP', ({
  arrive,
  ownServer,
}) =>
  withCoturn(async (settings) => {
    await ownServer.start(settings);
    const vip = await new Account(ownServer.url).signUp('vip');
    const plain = await new Account(ownServer.url).signUp('sade');
    await makeVip(await firstAdmin(ownServer), vip);
    const id = await seatTogether(vip, plain);
    const relayed = async (account: Account) =>
      openChat(await arrive({ ...account.at('/'), baseURL: ownServer.url }), id, 'relay');

    await (await relayed(vip)).button('Speak').click();
    const listener = await relayed(plain);
    await listener.button('Listen').click();

    await expectSound(listener);
  }));
