/** What the line can show. Each view is the answer of a GET route, which stands in if it is down. */
import { call } from '../api/http';

const ALWAYS_SENT = {
  queue: () => call('GET', '/v1/queue'),
  account: () => call('GET', '/v1/me'),
  wallet: () => call('GET', '/v1/wallet'),
  daily_bonus: () => call('GET', '/v1/wallet/daily-bonus'),
  invitations: () => call('GET', '/v1/invitations'),
  challenges: () => call('GET', '/v1/challenges'),
  friends: () => call('GET', '/v1/friends'),
  inbox: () => call('GET', '/v1/me/notices', { query: { unread: true } }),
  my_tournaments: () => call('GET', '/v1/tournaments', { query: { show: 'mine' } }),
  chat_standing: () => call('GET', '/v1/me/chat'),
};

const SENT_WHILE_WATCHED = {
  room: (code: string) => call('GET', '/v1/rooms/{code}', { path: { code } }),
  rematch: (id: string) => call('GET', '/v1/tables/{id}/rematch', { path: { id } }),
  match: (id: string) => call('GET', '/v1/matches/{id}', { path: { id } }),
  payout: (id: string) => call('GET', '/v1/wallet/tables/{id}', { path: { id } }),
  disputes: (table_id: string) => call('GET', '/v1/disputes', { query: { table_id } }),
  bulletin: () => call('GET', '/v1/bulletin'),
  featured_table: () => call('GET', '/v1/featured-table'),
  share: (id: string) => call('GET', '/v1/tables/{id}/share', { path: { id } }),
  shares: () => call('GET', '/v1/me/shares'),
  lobby: () => call('GET', '/v1/lobby'),
  open_rooms: () => call('GET', '/v1/lobby/rooms'),
  standing: () => call('GET', '/v1/standing'),
  league: () => call('GET', '/v1/league'),
  profile: (username: string) => call('GET', '/v1/players/{username}', { path: { username } }),
  recovery: () => call('GET', '/v1/me/recovery'),
  protection: () => call('GET', '/v1/me/protection'),
  store: () => call('GET', '/v1/wallet/store'),
  lounges: () => call('GET', '/v1/lounges'),
  tournaments: () => call('GET', '/v1/tournaments', { query: { show: 'open' } }),
  tournament: (id: string) => call('GET', '/v1/tournaments/{id}', { path: { id } }),
  invitees: (id: string) => call('GET', '/v1/tournaments/{id}/invitations', { path: { id } }),
  bracket: (id: string) => call('GET', '/v1/tournaments/{id}/bracket', { path: { id } }),
  cross_table: (id: string) => call('GET', '/v1/tournaments/{id}/cross-table', { path: { id } }),
  places: (id: string) =>
    call('GET', '/v1/tournaments/{id}/places', { path: { id }, query: { around: 'me' } }),
};

const ROUTES = { ...ALWAYS_SENT, ...SENT_WHILE_WATCHED };

export type ViewName = keyof typeof ROUTES;
export type ValueOf<V extends ViewName> = Awaited<ReturnType<(typeof ROUTES)[V]>>;

export const isView = (name: string): name is ViewName => Object.hasOwn(ROUTES, name);
export const isAlwaysSent = (name: ViewName) => Object.hasOwn(ALWAYS_SENT, name);
export const fetchView = (name: ViewName, id: string | null): Promise<unknown> =>
  ROUTES[name](id ?? '');
