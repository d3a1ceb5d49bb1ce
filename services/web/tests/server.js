import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const [PROGRAM = '', ...ARGUMENTS] = (process.env.PISTI_COMMAND || '../../.venv/bin/pisti').split(
  /\s+/,
);
const FAST = { PISTI_PACE: '0', PISTI_RATE_LIMITS: 'off', PISTI_BOT_FILL_SECONDS: '1' };
// However slow the machine, no clock runs out on a browser unless a test asks for that.
const PATIENT = { PISTI_TURN_SECONDS: '600', PISTI_SEED_SECONDS: '600' };

/** @param {string[]} words */
export const pisti = (...words) =>
  execFileSync(PROGRAM, [...ARGUMENTS, ...words], { encoding: 'utf8' });

/** @param {string} input @param {string[]} words */
export const pistiReading = (input, ...words) =>
  execFileSync(PROGRAM, [...ARGUMENTS, ...words], { encoding: 'utf8', input });

export async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (probe.address());
  await once(probe.close(), 'close');
  return port;
}

/** `pisti up` on loopback, with data of its own that outlives a kill. */
export class Server {
  url = '';
  #port = 0;
  data = mkdtempSync(join(tmpdir(), 'pisti-web-'));
  /** @type {import('node:child_process').ChildProcess | undefined} */
  #process;

  /** @param {Record<string, string>} settings */
  async start(settings = {}) {
    this.#port ||= await freePort();
    this.url = `http://127.0.0.1:${this.#port}`;
    const command = [...ARGUMENTS, 'up', '--port', `${this.#port}`, '--data', this.data];
    const child = (this.#process = spawn(PROGRAM, command, {
      env: { ...process.env, ...FAST, ...PATIENT, ...settings },
    }));
    let output = '';
    child.on('error', (error) => (output += error));
    for (const stream of [child.stdout, child.stderr])
      stream.on('data', (chunk) => (output = (output + chunk).slice(-4000)));
    while (!(await fetch(`${this.url}/healthz`).catch(() => null))?.ok) {
      if (child.exitCode !== null || child.signalCode)
        throw new Error(`pisti up did not start:\n${output}`);
      await sleep(100);
    }
  }

  async kill() {
    if (this.#process?.kill('SIGKILL')) await once(this.#process, 'exit');
    this.#process = undefined;
  }

  async dispose() {
    await this.kill();
    rmSync(this.data, { recursive: true, force: true });
  }
}
