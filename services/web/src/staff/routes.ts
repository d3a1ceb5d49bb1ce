/** The console's pages, each with the action that a role must allow to see it. */
import type { Component } from 'svelte';
import { bilingual } from '../i18n/bilingual';
import Members from './admin/Members.svelte';
import Tournaments from './admin/Tournaments.svelte';
import Trail from './admin/Trail.svelte';
import Announcements from './announcements/Announcements.svelte';
import CasePage from './cases/CasePage.svelte';
import Disputes from './cases/Disputes.svelte';
import FiguresPage from './figures/FiguresPage.svelte';
import Invites from './invites/Invites.svelte';
import FlagPage from './moderation/FlagPage.svelte';
import Flags from './moderation/Flags.svelte';
import Reviews from './moderation/Reviews.svelte';
import PlayerList from './player-list/PlayerList.svelte';
import PlayerPage from './players/PlayerPage.svelte';
import SupportQueue from './support/SupportQueue.svelte';

interface Route {
  /** One that ends in a slash is followed by an id. */
  path: string;
  action: string;
  Screen: Component<{ id: string }> | Component;
  /** Its label, if it is in the menu, which has this list's order. */
  menu?: () => string;
}

export const ROUTES: Route[] = [
  {
    path: '/staff',
    action: 'list_disputes',
    Screen: Disputes,
    menu: bilingual('Disputes', 'İtirazlar'),
  },
  {
    path: '/staff/support',
    action: 'list_support_requests',
    Screen: SupportQueue,
    menu: bilingual('Requests', 'Talepler'),
  },
  {
    path: '/staff/players',
    action: 'list_players',
    Screen: PlayerList,
    menu: bilingual('Players', 'Oyuncular'),
  },
  {
    path: '/staff/reviews',
    action: 'list_reviews',
    Screen: Reviews,
    menu: bilingual('Moderation', 'Moderasyon'),
  },
  {
    path: '/staff/flags',
    action: 'list_flags',
    Screen: Flags,
    menu: bilingual('Flags', 'Şüpheler'),
  },
  {
    path: '/staff/tournaments',
    action: 'list_tournaments',
    Screen: Tournaments,
    menu: bilingual('Tournaments', 'Turnuvalar'),
  },
  {
    path: '/staff/announcements',
    action: 'list_announcements',
    Screen: Announcements,
    menu: bilingual('Announcements', 'Duyurular'),
  },
  {
    path: '/staff/invites',
    action: 'list_invites',
    Screen: Invites,
    menu: bilingual('Invites', 'Davetler'),
  },
  {
    path: '/staff/figures',
    action: 'read_figures',
    Screen: FiguresPage,
    menu: bilingual('Figures', 'Rakamlar'),
  },
  {
    path: '/staff/members',
    action: 'list_members',
    Screen: Members,
    menu: bilingual('Staff', 'Yetkililer'),
  },
  {
    path: '/staff/trail',
    action: 'list_trail',
    Screen: Trail,
    menu: bilingual('Audit trail', 'Denetim kaydı'),
  },
  { path: '/staff/matches/', action: 'read_case', Screen: CasePage },
  { path: '/staff/players/', action: 'find_player', Screen: PlayerPage },
  { path: '/staff/flags/', action: 'read_flag', Screen: FlagPage },
];

export function resolve(address: string): { route?: Route; id: string } {
  const path = address.replace(/\/+$/, '');
  const [, folder, id = ''] = /^(.*\/)([\w-]+)$/.exec(path) ?? [];
  return { route: ROUTES.find((one) => one.path === path || one.path === folder), id };
}
