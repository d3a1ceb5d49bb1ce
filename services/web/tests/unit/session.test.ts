import { afterEach, expect, test, vi } from 'vitest';
import { mayLoseGuest, whatIsLost } from '../../src/account/guest-loss';
import { register } from '../../src/account/registering';
import { session } from '../../src/account/session.svelte';
import { call, Refusal } from '../../src/api/http';

const BAN = { reason: 'Spam', since_ms: 1, until_ms: 2, lifted_at_ms: null };
const refusal = (status: number, code: string) => () => Response.json({ code }, { status });
const answer = (body: object) => () => Response.json(body);
const ENDED = refusal(401, 'unauthenticated');
const BUSY = refusal(503, 'unavailable');
const LOST = () => {
  throw new TypeError('Failed to fetch');
};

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
  expect([session.token, session.ban, session.ended]).toEqual([null, null, 'ban']);
});

test('a refused token is not given up while the server cannot say whether it is banned', async () => {
  serverAnswers(ENDED, BUSY);
  await session.begin({ token: 't' });
  expect(session.token).toBe('t');

  serverAnswers(ENDED, ENDED);
  await session.refresh();
  expect(session.token).toBeNull();
});

test.each([
  ['a guest', answer({ account_id: 'g', username: 'Çay', guest: true }), /Çay/],
  ['a banned guest', refusal(403, 'account_banned'), /banned guest|yasaklı/],
  ['somebody whom the server has not named', BUSY, /not said|öğrenilemedi/],
])('%s is asked before another account takes their place', async (_, me, warning) => {
  expect(mayLoseGuest('other')).toBe(false);
  serverAnswers(me, answer({ ban: BAN, guest: true }));
  await session.begin({ token: 't' });
  expect([mayLoseGuest('other'), mayLoseGuest('g')]).toEqual([true, !session.me]);
  expect(whatIsLost()).toMatch(warning);
});

async function signedIn({ guest = false } = {}) {
  serverAnswers(answer({ username: 'Çay', guest }), answer({ ban: null, guest }));
  await session.begin({ token: 't' });
}

const deleteAccount = (left: () => void) =>
  session.leaveBy(() => call('POST', '/v1/me/deletion', { body: {} }).then(() => true), left);

test('nobody is taken for a full account until the server has said so', async () => {
  serverAnswers(BUSY, BUSY);
  await session.begin({ token: 't' });
  expect(session.isGuest).toBeUndefined();
  await expect(session.identify()).rejects.toThrow('unavailable');
});

test.each([
  [false, 'member'],
  [true, 'guest'],
])('a session that ended elsewhere is told of once (guest: %s)', async (guest, ending) => {
  await signedIn({ guest });
  serverAnswers(ENDED, ENDED);
  await session.refresh();
  expect(session.ended).toBe(ending);
  session.noteEnd();
  expect(session.ended).toBeNull();
});

test('a deletion whose answer was lost says on the repeat that it has worked', async () => {
  await signedIn();
  const left = vi.fn();
  serverAnswers(LOST, LOST);
  await expect(deleteAccount(left)).rejects.toThrow('offline');
  serverAnswers(ENDED, ENDED);
  await deleteAccount(left);
  expect([left.mock.calls.length, session.token, session.ended]).toEqual([1, null, null]);
});

test('a session that had ended before is not taken for a deletion', async () => {
  await signedIn();
  const left = vi.fn();
  serverAnswers(ENDED, ENDED);
  await expect(deleteAccount(left)).rejects.toThrow('unauthenticated');
  expect([left.mock.calls.length, session.ended]).toEqual([0, 'member']);
});

test('a session that ends after the account was seen to live on is not taken for a deletion', async () => {
  await signedIn();
  const left = vi.fn();
  serverAnswers(LOST, LOST);
  await expect(deleteAccount(left)).rejects.toThrow('offline');
  serverAnswers(answer({ username: 'Çay' }), BUSY);
  await session.refresh();
  session.expire('t');
  expect([left.mock.calls.length, session.ended]).toEqual([0, 'member']);
});

test.each([
  ['comes late', () => true],
  ['is lost', () => Promise.reject(new Refusal({ code: 'offline' }))],
])('a guest who comes in after a sign-out stays when its answer %s', async (_, outcome) => {
  await signedIn();
  const left = vi.fn();
  await session.leaveBy(async () => {
    session.expire('t');
    await session.begin({ token: 'guest' });
    return outcome();
  }, left);
  expect([session.token, left.mock.calls.length]).toEqual(['guest', 0]);
});

test('a sign-up signs in to a taken name only after a try whose answer was lost', async () => {
  const form = { username: 'Ada', password: 'parola', birth_date: '', accept_terms: true };
  const serve = (signUp: () => Response, signIn = answer({ token: 't' })) =>
    vi.stubGlobal('fetch', async (path: string) => (path === '/v1/accounts' ? signUp : signIn)());
  const taken = refusal(409, 'username_taken');
  serve(taken);
  await expect(register(form)).rejects.toThrow('username_taken');
  serve(LOST);
  await expect(register(form)).rejects.toThrow('offline');
  serve(taken, refusal(401, 'wrong_credentials'));
  await expect(register(form)).rejects.toThrow('username_taken');
  serve(taken);
  expect(await register(form)).toEqual({ token: 't' });
});
