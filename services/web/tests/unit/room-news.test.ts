import { expect, test } from 'vitest';
import type { Room } from '../../src/api/schema';
import { newsOf } from '../../src/lobby/room-news';

const room = (names: string, more: Partial<Room> = {}) =>
  ({
    seat: 0,
    host_seat: 0,
    seats: names.split(' ').map((name) => (name === '-' ? null : { name, away: false })),
    ...more,
  }) as Room;

test('a member hears who has come and who has gone', () => {
  expect(newsOf(room('Ada - - -'), room('Ada Can - -'))).toEqual({ kind: 'joined', name: 'Can' });
  expect(newsOf(room('Ada Can Efe -'), room('Ada - Efe -'))).toEqual({ kind: 'left', name: 'Can' });
});

test('a change of seats or of a name is no news', () => {
  const moved = room('Can - Ada -', { seat: 2, host_seat: 2 });
  expect(newsOf(room('Ada Can - -'), moved)).toBeUndefined();
  expect(newsOf(room('Ada Misafir - -'), room('Ada Can - -'))).toBeUndefined();
});

test('a member hears of becoming the host, and of ceasing to be', () => {
  const [own, other] = [room('Ada Can'), room('Ada Can', { host_seat: 1 })];
  expect(newsOf(own, other)).toEqual({ kind: 'tookOver', name: 'Can' });
  expect(newsOf(other, own)?.kind).toBe('hosting');
});
