/** Which unread notices get a card, and for how long. */
import type { Notice, Whereabouts } from '../api/schema';

const BAD_NEWS = [
  'partner_left',
  'partner_absent',
  'partner_assigned',
  'partner_replaced',
  'replaced',
  'entry_removed',
  'missed_check_in',
  'unpaired',
  'no_show',
  'cancelled',
  'postponed',
  'paused',
  'match_missed',
  'match_void',
  'round_postponed',
  'away',
  'partner_away',
  'uninvited',
];

const MATCH_NEWS = ['paused', 'starts_soon', 'round_postponed'];
const PAIR_NEWS = ['partner_joined', 'partner_left', 'partner_absent'];

/** What cost the player something stays until they close it. Other news passes by itself. */
export function staysUntilRead({ kind, reason }: Notice): boolean {
  if (kind === 'recovery') return true;
  if (kind === 'tournament_news') return reason === 'invited' || BAD_NEWS.includes(reason ?? '');
  if (kind === 'staff_message' || kind === 'renamed') return true;
  return ['seat_lost', 'match_voided', 'sanction', 'ticket_dropped', 'room_lost'].includes(kind);
}

export const isCheckIn = ({ kind, reason }: Notice) =>
  kind === 'tournament_news' && reason === 'check_in_open';

/** These have cards of their own, which show how things stand at present. */
export const hasOwnCard = (notice: Notice) =>
  (notice.kind === 'challenge' && !notice.reason) ||
  notice.kind === 'invitation' ||
  notice.kind === 'tournament_call' ||
  isCheckIn(notice);

/** The player has taken a place of the same kind again. */
export const isOutdated = ({ kind }: Notice, where?: Whereabouts) =>
  (kind === 'ticket_dropped' && !!where?.ticket) || (kind === 'room_lost' && !!where?.room_code);

/** A notice of one of these matters says how it stands, so only the newest is true. */
function matterOf({ kind, reason, tournament_id }: Notice): string | undefined {
  if (kind === 'ban_ended' || (kind === 'sanction' && reason === 'ban')) return 'ban';
  if (PAIR_NEWS.includes(reason ?? '')) return `pair ${tournament_id}`;
  if (kind === 'tournament_call' || MATCH_NEWS.includes(reason ?? ''))
    return `match ${tournament_id}`;
  return kind === 'vip' ? kind : undefined;
}

/** A later notice says otherwise. Cards come newest first, so this one would have the last word. */
export function isOvertaken(notice: Notice, unread: Notice[]): boolean {
  const matter = matterOf(notice);
  return !!matter && unread.some((one) => one.at_ms > notice.at_ms && matterOf(one) === matter);
}

/** Whether the page at this path says the same, so that the notice is read there. */
export function isToldAt(path: string, notice: Notice): boolean {
  const isAtItsTable = path === `/t/${notice.table_id}`;
  const isAtItsMatch = path === `/history/${notice.table_id}`;
  switch (notice.kind) {
    case 'seat_lost':
    case 'table_void':
    case 'tournament_call':
      return isAtItsTable;
    case 'tournament_news':
      return notice.reason === 'invited' && path === `/tournaments/${notice.tournament_id}`;
    case 'match_voided':
      return isAtItsTable || isAtItsMatch;
    case 'dispute_answered':
      return isAtItsMatch;
    case 'support_answered':
      return path === '/support';
    // The queue's screen takes a new ticket by itself.
    case 'ticket_dropped':
      return path === '/queue' && notice.reason === 'ticket_lapsed';
    case 'friend_request':
    case 'friend_accepted':
      return path === '/friends';
    case 'invitation_declined':
      return path === `/r/${notice.room_code}`;
    default:
      return false;
  }
}
