/** Every screen. Each but the lobby is its own chunk, loaded when it is first shown. */
import type { Component } from 'svelte';
import type { ScreenName } from '../i18n/words';
import Lobby from '../lobby/Lobby.svelte';

/** A screen's props are the named groups of its pattern. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type Screen = Component<any>;

export interface Route {
  pattern: RegExp;
  load: () => Promise<{ default: Screen }>;
  /** The screen fills the window, with no header or footer. */
  bare?: boolean;
  /** The screen needs an account. Anybody else is shown a doorway with this name. */
  door?: ScreenName;
  /** A banned player may see it. Every other screen gives way to the ban. */
  whileBanned?: boolean;
}

const ROUTES: Route[] = [
  { pattern: /^\/$/, load: async () => ({ default: Lobby }) },
  { pattern: /^\/queue$/, load: () => import('../lobby/Queue.svelte') },
  { pattern: /^\/r\/(?<code>[^/]+)$/, load: () => import('../lobby/Room.svelte') },
  {
    pattern: /^\/t\/(?<id>[\w-]+)$/,
    load: () => import('../table/OnlineTable.svelte'),
    bare: true,
  },
  {
    pattern: /^\/(t\/(?<id>[\w-]+)|practice)\/replay$/,
    load: () => import('../trust/Replay.svelte'),
    bare: true,
  },
  {
    pattern: /^\/practice$/,
    load: () => import('../offline/Practice.svelte'),
    bare: true,
    whileBanned: true,
  },
  {
    pattern: /^\/learn$/,
    load: () => import('../learn/FirstHand.svelte'),
    bare: true,
    whileBanned: true,
  },
  { pattern: /^\/puzzles$/, load: () => import('../puzzles/Puzzles.svelte'), whileBanned: true },
  {
    pattern: /^\/puzzles\/solve$/,
    load: () => import('../puzzles/Solving.svelte'),
    bare: true,
    whileBanned: true,
  },
  { pattern: /^\/watch$/, load: () => import('../watch/Tables.svelte'), door: 'watch' },
  {
    pattern: /^\/watch\/(?<id>[\w-]+)$/,
    load: () => import('../watch/Watch.svelte'),
    bare: true,
    door: 'watch',
  },
  {
    pattern: /^\/watch\/r\/(?<code>[^/]+)$/,
    load: () => import('../watch/WatchRoom.svelte'),
    bare: true,
    door: 'watch',
  },
  { pattern: /^\/rules$/, load: () => import('../learn/Rules.svelte'), whileBanned: true },
  { pattern: /^\/terms$/, load: () => import('../account/Terms.svelte'), whileBanned: true },
  { pattern: /^\/privacy$/, load: () => import('../site/Privacy.svelte'), whileBanned: true },
  { pattern: /^\/support$/, load: () => import('../support/Support.svelte'), whileBanned: true },
  { pattern: /^\/sign-in$/, load: () => import('../account/SignIn.svelte') },
  {
    pattern: /^\/sign-in\/provider$/,
    load: () => import('../provider/Return.svelte'),
    whileBanned: true,
  },
  { pattern: /^\/sign-up$/, load: () => import('../account/SignUp.svelte') },
  { pattern: /^\/join$/, load: () => import('../account/Join.svelte') },
  {
    pattern: /^\/community$/,
    load: () => import('../account/Community.svelte'),
    whileBanned: true,
  },
  { pattern: /^\/forgot$/, load: () => import('../recovery/Forgot.svelte'), whileBanned: true },
  { pattern: /^\/reset$/, load: () => import('../recovery/Reset.svelte'), whileBanned: true },
  {
    pattern: /^\/confirm-email$/,
    load: () => import('../recovery/ConfirmEmail.svelte'),
    whileBanned: true,
  },
  { pattern: /^\/settings$/, load: () => import('./Settings.svelte'), whileBanned: true },
  { pattern: /^\/account$/, load: () => import('../profile/Profile.svelte'), door: 'profile' },
  { pattern: /^\/account\/looks$/, load: () => import('../profile/Looks.svelte'), door: 'looks' },
  {
    pattern: /^\/account\/profile$/,
    load: () => import('../players/Appearance.svelte'),
    door: 'profile',
  },
  {
    pattern: /^\/players\/(?<segment>[^/]+)$/,
    load: () => import('../players/Player.svelte'),
    door: 'profile',
  },
  {
    pattern: /^\/account\/security$/,
    load: () => import('../privacy/Security.svelte'),
    door: 'security',
  },
  { pattern: /^\/limits$/, load: () => import('../protection/Limits.svelte'), door: 'limits' },
  { pattern: /^\/lounges$/, load: () => import('../lounges/Lounges.svelte'), door: 'lounges' },
  { pattern: /^\/wallet$/, load: () => import('../wallet/Wallet.svelte'), door: 'wallet' },
  { pattern: /^\/inbox$/, load: () => import('../inbox/Inbox.svelte'), door: 'inbox' },
  { pattern: /^\/history$/, load: () => import('../history/History.svelte'), door: 'history' },
  {
    pattern: /^\/history\/(?<id>[\w-]+)$/,
    load: () => import('../history/Match.svelte'),
    door: 'history',
  },
  { pattern: /^\/shared$/, load: () => import('../sharing/MyLinks.svelte'), door: 'history' },
  {
    pattern: /^\/s\/(?<id>[^/]+)$/,
    load: () => import('../sharing/Summary.svelte'),
    whileBanned: true,
  },
  {
    pattern: /^\/s\/(?<id>[^/]+)\/(replay|(?<hand>\d+)\/(?<play>\d+))$/,
    load: () => import('../sharing/SharedReplay.svelte'),
    bare: true,
    whileBanned: true,
  },
  { pattern: /^\/league$/, load: () => import('../league/League.svelte'), door: 'league' },
  {
    pattern: /^\/leaderboard$/,
    load: () => import('../league/Leaderboard.svelte'),
    door: 'league',
  },
  {
    pattern: /^\/tournaments$/,
    load: () => import('../tournaments/Tournaments.svelte'),
    door: 'tournaments',
  },
  {
    pattern: /^\/tournaments\/new$/,
    load: () => import('../nights/Hold.svelte'),
    door: 'tournaments',
  },
  {
    pattern: /^\/tournaments\/(?<id>[\w-]+)\/join\/(?<code>\w+)$/,
    load: () => import('../nights/Join.svelte'),
    door: 'tournaments',
  },
  {
    pattern: /^\/tournaments\/(?<id>[\w-]+)(\/pair\/(?<pairCode>\w+))?$/,
    load: () => import('../tournaments/Tournament.svelte'),
    door: 'tournaments',
  },
  { pattern: /^\/friends$/, load: () => import('../friends/Friends.svelte'), door: 'friends' },
];

const NOT_FOUND: Route = { pattern: /^/, load: () => import('./NotFound.svelte') };

export function resolve(path: string): { route: Route; props: Record<string, string> } {
  const tidy = path.replace(/(.)\/+$/, '$1');
  const route = ROUTES.find(({ pattern }) => pattern.test(tidy)) ?? NOT_FOUND;
  return { route, props: { ...route.pattern.exec(tidy)?.groups } };
}
