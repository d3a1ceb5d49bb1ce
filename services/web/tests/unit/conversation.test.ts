import { beforeEach, expect, test, vi } from 'vitest';
import * as chat from '../../src/api/chat';
import { Refusal } from '../../src/api/http';
import type { ChatMessage } from '../../src/api/schema';
import { Conversation } from '../../src/table/talk/conversation.svelte';

vi.mock('../../src/api/chat');

const message = (number: number) => ({
  number,
  seat: 1,
  text: `${number}`,
  phrase: null,
  at_ms: 0,
});
const numbers = (messages: ChatMessage[]) => messages.map(({ number }) => number);

function serverHolds(...held: number[]) {
  vi.mocked(chat.fetchMessages).mockImplementation(async (_, after) => {
    const rest = held.filter((number) => number > after).map(message);
    return {
      messages: rest.slice(0, 2),
      more: rest.length > 2,
      muted_seats: [],
      blocked_seats: [],
      silence: null,
    };
  });
}

beforeEach(() => void vi.resetAllMocks());

test('what was said before the player came is listed, page by page, but not announced', async () => {
  serverHolds(1, 2, 3);
  const talk = new Conversation('t');
  await talk.catchUp();
  expect([numbers(talk.messages), talk.fresh]).toEqual([[1, 2, 3], []]);
});

test('a lost message is fetched, and one that comes twice is shown once', async () => {
  serverHolds(1, 2, 3);
  const talk = new Conversation('t');
  for (const number of [1, 3, 3]) talk.receive(message(number));
  await vi.waitFor(() => expect(numbers(talk.messages)).toEqual([1, 2, 3]));
});

test('a line keeps its request id until the server has answered it', async () => {
  const send = vi.mocked(chat.sendLine);
  send.mockRejectedValueOnce(new Refusal({ code: 'offline' })).mockResolvedValue(message(1));
  const talk = new Conversation('t');
  await expect(talk.say({ phrase: 'hello' })).rejects.toThrow('offline');
  await talk.say({ phrase: 'hello' });
  await talk.say({ phrase: 'hello' });
  const [lost, repeated, fresh] = send.mock.calls.map(([, , requestId]) => requestId);
  expect(repeated).toBe(lost);
  expect(fresh).not.toBe(lost);
});
