/** What has happened in a room that a member would want to hear of. */
import type { Room } from '../api/schema';

export interface RoomNews {
  kind: 'joined' | 'left' | 'hosting' | 'tookOver';
  name: string | null;
}

const names = ({ seats }: Room) => seats.flatMap((member) => (member ? [member.name] : []));
const isHost = ({ seat, host_seat }: Room) => seat === host_seat;

export function newsOf(before: Room, now: Room): RoomNews | undefined {
  if (now.seat === null || before.seat === null) return;
  const [was, is] = [names(before), names(now)];
  if (isHost(now) !== isHost(before))
    return { kind: isHost(now) ? 'hosting' : 'tookOver', name: now.seats[now.host_seat]!.name };
  // By their number, since a member's name can change.
  if (is.length > was.length)
    return { kind: 'joined', name: is.find((name) => !was.includes(name)) ?? null };
  if (is.length < was.length)
    return { kind: 'left', name: was.find((name) => !is.includes(name)) ?? null };
}
