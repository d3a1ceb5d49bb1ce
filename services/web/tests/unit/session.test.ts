import { afterEach, expect, test, vi } from 'vitest';
import { session } from '../../src/account/session.svelte';
import { call } from '../../src/api/http';

const BAN = { reason: 'Spam', since_ms: 1, until_ms: 2, lifted_at_ms: null };
const refusal = (status: number, code: string) => () => Response.json({ code }, { status });
const answer = (body: object) => () => Response.json(body);
const ENDED = refusal(401, 'unauthenticated');

function serverAnswers(me: () => Response, ban: () => Response) {
  vi.stubGlobal('fetch', async (path: string) => (path === '/v1/me/ban' ? ban() : me()));
}

afterEach(() => {
  vi.unstubAllGlobals();
  session.forget();
});

test("a banned guest's token is kept, and goes on when the ban is over", async () => {
  serverAnswers(refusal(403, 'account_banned'), answer({ ban: BAN, guest: true }));
  await session.begin({ token: 't' });
  expect([session.token, session.ban, session.isGuest]).toEqual(['t', BAN, true]);

  serverAnswers(answer({ username: 'Çay' }), answer({ ban: null, guest: true }));
  await session.isBanned();
  expect([session.token, session.ban, session.me?.username]).toEqual(['t', null, 'Çay']);
});

test('a token that a ban has ended is kept for as long as the ban holds', async () => {
  serverAnswers(ENDED, answer({ ban: BAN, guest: false }));
  await session.begin({ token: 't' });
  await expect(call('GET', '/v1/me')).rejects.toMatchObject({
    problem: { code: 'account_banned' },
  });
  expect([session.token, session.ban]).toEqual(['t', BAN]);

  serverAnswers(ENDED, ENDED);
  await session.isBanned();
  expect([session.token, session.ban]).toEqual([null, null]);
});

test('a refused token is not given up while the server cannot say whether it is banned', async () => {
  serverAnswers(ENDED, refusal(503, 'unavailable'));
  await session.begin({ token: 't' });
  expect(session.token).toBe('t');

  serverAnswers(ENDED, ENDED);
  await session.refresh();
  expect(session.token).toBeNull();
});
