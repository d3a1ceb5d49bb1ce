/** A real TURN server that listens on loopback, with the settings that we ship. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { networkInterfaces, tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePort } from '../server.js';

const SECRET = 'çay-demli-olsun';

/** `use` is given the settings that lead Pişti to it. */
export async function withCoturn(use: (settings: Record<string, string>) => Promise<void>) {
  const [folder, port] = [mkdtempSync(join(tmpdir(), 'pisti-turn-')), await freePort()];
  // Janus neither takes sound on loopback nor answers there, so the relay has the machine's address.
  const { address } = Object.values(networkInterfaces())
    .flatMap((addresses) => addresses ?? [])
    .find(({ family, internal }) => family === 'IPv4' && !internal)!;
  const here = ['listening-ip=127.0.0.1', `relay-ip=${address}`, 'pidfile=pid', 'userdb=turndb'];
  const configuration = readFileSync('../../deploy/one-server/turnserver.conf', 'utf8')
    .replace('listening-port=3478', `listening-port=${port}`)
    .replace('#static-auth-secret=', `static-auth-secret=${SECRET}`)
    .replace(/^allowed-peer-ip=.*/m, `allowed-peer-ip=${address}`)
    .replace(/^syslog/m, [...here, 'log-file=stdout'].join('\n'));
  const file = join(folder, 'turnserver.conf');
  writeFileSync(file, configuration);
  const coturn = spawn('turnserver', ['-c', file], { cwd: folder, stdio: 'ignore' });
  try {
    await once(coturn, 'spawn');
    await use({
      PISTI_TURN_URLS: `turn:127.0.0.1:${port}?transport=tcp`,
      PISTI_TURN_SECRET: SECRET,
    });
  } finally {
    if (coturn.kill('SIGKILL')) await once(coturn, 'exit');
    rmSync(folder, { recursive: true, force: true });
  }
}
