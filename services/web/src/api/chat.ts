import { call } from './http';
import type { ChatReason, Line, Phrase, Report } from './schema';

export const PHRASES: Phrase[] = ['hello', 'pisti', 'good_game', 'congratulations'];
export const REPORT_REASONS: ChatReason[] = ['abuse', 'card_info', 'spam', 'cheating', 'other'];
export const LONGEST_LINE = 300;

export const sendLine = (id: string, line: Line, request_id: string) =>
  call('POST', '/v1/tables/{id}/chat', { path: { id }, body: { ...line, request_id } });
export const fetchMessages = (id: string, after: number) =>
  call('GET', '/v1/tables/{id}/chat', { path: { id }, query: { after } });
export const setHidden = (id: string, by: 'mutes' | 'blocks', seat: number, hidden: boolean) =>
  call(hidden ? 'PUT' : 'DELETE', `/v1/tables/{id}/${by}/{seat}`, {
    path: { id, seat: String(seat) },
  });
export const sendReport = (id: string, body: Report) =>
  call('POST', '/v1/tables/{id}/reports', { path: { id }, body });
