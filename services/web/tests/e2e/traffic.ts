/** Notes what a page asks of the server, scene by scene, without the values that vary. */
import type { Page, Request, WebSocket } from '@playwright/test';

const QUIET_MS = 1500;
// Their values say what is asked for. Of any other field, only the name is kept.
const TELLING = ['type', 'view', 'route'];

const fieldsOf = (sent: object) =>
  Object.entries(sent)
    .filter(([, value]) => value !== null)
    .map(([name, value]) => (TELLING.includes(name) ? `${name}=${value}` : name))
    .sort();

function addressOf(url: string) {
  const { pathname, search } = new URL(url);
  return pathname.replace(/(?<=\/tables\/)[^/]+/, '{id}') + search;
}

export class Traffic {
  readonly scenes: Record<string, string[]> = {};
  #sent: string[] = [];
  #lastAt = Date.now();
  // A screen whose code is still on its way has not asked for anything yet.
  readonly #loading = new Set<Request>();

  constructor(readonly page: Page) {
    page.on('request', (request) => {
      this.#loading.add(request);
      const address = addressOf(request.url());
      if (!address.startsWith('/v1/')) return;
      this.#note(request.method(), address, ...fieldsOf(request.postDataJSON() ?? {}));
    });
    const loaded = (request: Request) => {
      this.#loading.delete(request);
      this.#lastAt = Date.now();
    };
    page.on('requestfinished', loaded).on('requestfailed', loaded);
    page.on('websocket', (socket) => this.#follow(socket));
  }

  /** Keeps all that is sent until the page falls quiet. With no name, it is thrown away. */
  async scene(name: string | null, act: () => Promise<unknown>): Promise<void> {
    await act();
    this.#lastAt = Date.now();
    // By the page's own timers, which a loaded machine holds up as much as the client's.
    while (this.#loading.size || Date.now() - this.#lastAt < QUIET_MS)
      await this.page.evaluate((ms) => new Promise((done) => setTimeout(done, ms)), QUIET_MS / 3);
    const sent = this.#sent.splice(0).sort();
    if (name) this.scenes[name] = sent;
  }

  #follow(socket: WebSocket): void {
    const address = addressOf(socket.url());
    this.#note('OPEN', address);
    socket.on('framesent', ({ payload }) =>
      this.#note('SEND', address, ...fieldsOf(JSON.parse(String(payload)))),
    );
  }

  #note(...words: string[]): void {
    this.#lastAt = Date.now();
    this.#sent.push(words.join(' '));
  }
}
