import { call } from './http';
import type { RoomChoice } from './schema';

export const openRoomToAll = (setup: RoomChoice) =>
  call('POST', '/v1/rooms', { body: { ...setup, open_to_all: true, keep_practice: true } });
export const setRoomListing = (code: string, open_to_all: boolean) =>
  call('PUT', '/v1/rooms/{code}/listing', { path: { code }, body: { open_to_all } });
