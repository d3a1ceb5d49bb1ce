import { call } from './http';
import type { ChatMessage, ChatReason, Line, Phrase, Report } from './schema';
import { overSocket } from './table-socket';

export const PHRASES: Phrase[] = ['hello', 'pisti', 'good_game', 'congratulations'];
export const REPORT_REASONS: ChatReason[] = ['abuse', 'card_info', 'spam', 'cheating', 'other'];
export const LONGEST_LINE = 300;

export const sendLine = (id: string, line: Line, request_id: string) =>
  call('POST', '/v1/tables/{id}/chat', { path: { id }, body: { ...line, request_id } });
const fetchPage = (id: string, after: number, seat?: number) =>
  call('GET', '/v1/tables/{id}/chat', { path: { id }, query: { after, seat } });
export const fetchMessages = (id: string, after: number) =>
  overSocket(id, { type: 'get', route: 'chat', after }, () => fetchPage(id, after));

/** All that a seat has said, even if it is muted or blocked, and whether it is blocked. */
export async function fetchSaidBy(id: string, seat: number) {
  const messages: ChatMessage[] = [];
  for (;;) {
    const page = await fetchPage(id, messages.at(-1)?.number ?? 0, seat);
    messages.push(...page.messages);
    if (page.more) continue;
    // An older server gives every seat's.
    const said = messages.filter((message) => message.seat === seat);
    return { said, isBlocked: page.blocked_seats.includes(seat) };
  }
}

export const setHidden = (id: string, by: 'mutes' | 'blocks', seat: number, hidden: boolean) =>
  call(hidden ? 'PUT' : 'DELETE', `/v1/tables/{id}/${by}/{seat}`, {
    path: { id, seat: String(seat) },
  });
export const sendReport = (id: string, body: Report) =>
  call('POST', '/v1/tables/{id}/reports', { path: { id }, body });
