import { call } from './http';
import type { Level, QueueChoice, RoomChoice, TicketChange } from './schema';

// The player is asked before a practice is ended.
const KEEP = { keep_practice: true };

export const startPractice = (setup: RoomChoice, level: Level) =>
  call('POST', '/v1/practice', { body: { ...setup, level, ...KEEP } });
export const joinQueue = (body: QueueChoice) =>
  call('POST', '/v1/queue', { body: { ...body, ...KEEP } });
export const fetchWhereabouts = () => call('GET', '/v1/queue');
export const changeTicket = (body: TicketChange) => call('POST', '/v1/queue/ticket', { body });
export const leaveQueue = () => call('DELETE', '/v1/queue');

export const openRoom = (body: RoomChoice) =>
  call('POST', '/v1/rooms', { body: { ...body, ...KEEP } });
export const previewRoom = (code: string) =>
  call('GET', '/v1/rooms/{code}/preview', { path: { code } });
export const joinRoom = (code: string, seat?: number) =>
  call('POST', '/v1/rooms/{code}/join', { path: { code }, body: { seat, ...KEEP } });
export const swapSeats = (code: string, seats: [number, number]) =>
  call('POST', '/v1/rooms/{code}/swap', { path: { code }, body: { seats } });
export const freeSeat = (code: string, seat: number) =>
  call('POST', '/v1/rooms/{code}/free-seat', { path: { code }, body: { seat } });
export const takeOverRoom = (code: string) =>
  call('POST', '/v1/rooms/{code}/take-over', { path: { code } });
export const startRoom = (code: string, bots?: Level) =>
  call('POST', '/v1/rooms/{code}/start', { path: { code }, body: { bots } });
export const leaveRoom = (code: string) =>
  call('POST', '/v1/rooms/{code}/leave', { path: { code } });

export const acceptRematch = (id: string) =>
  call('POST', '/v1/tables/{id}/rematch', { path: { id } });
export const declineRematch = (id: string) =>
  call('DELETE', '/v1/tables/{id}/rematch', { path: { id } });
