import { afterEach, expect, expectTypeOf, test, vi } from 'vitest';
import { call } from '../../src/api/http';

afterEach(() => vi.unstubAllGlobals());

function serverAnswers(response: () => Response) {
  const fetch = vi.fn<typeof globalThis.fetch>(async () => response());
  vi.stubGlobal('fetch', fetch);
  return fetch;
}

test('a call fills in its path, and sends the parameters that have a value', async () => {
  const fetch = serverAnswers(() => Response.json({}));

  await call('GET', '/v1/tournaments/{id}/places', {
    path: { id: 'a/ş' },
    query: { cursor: undefined, limit: 5 },
  });

  expect(fetch.mock.calls[0]![0]).toBe('/v1/tournaments/a%2F%C5%9F/places?limit=5');
});

test("a proxy's error page is a refusal that may pass", async () => {
  serverAnswers(() => new Response('<h1>Bad Gateway</h1>', { status: 502 }));

  await expect(call('GET', '/v1/me')).rejects.toMatchObject({ problem: { code: 'unavailable' } });
});

/** Never run. svelte-check fails if one of these mistakes gets past the types. */
export async function mistakes() {
  // @ts-expect-error: no such path
  await call('GET', '/v1/purse');
  // @ts-expect-error: no such method on that path
  await call('DELETE', '/v1/wallet');
  // @ts-expect-error: the path needs its id
  await call('GET', '/v1/tables/{id}');
  // @ts-expect-error: the body is required
  await call('POST', '/v1/practice');
  // @ts-expect-error: three cannot play
  await call('POST', '/v1/practice', { body: { players: 3 } });
  // @ts-expect-error: no such field in the body
  await call('POST', '/v1/practice', { body: { players: 2, rule: 'cafe' } });
  // @ts-expect-error: no such parameter
  await call('GET', '/v1/matches', { query: { page: 2 } });
  expectTypeOf(await call('GET', '/v1/wallet')).toEqualTypeOf<{ balance: number; held: number }>();
}
