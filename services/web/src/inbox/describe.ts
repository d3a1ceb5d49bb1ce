/** A notice in the player's language, and where it leads. */
import type { Notice, Tournament } from '../api/schema';
import { formatMoment, formatPlace } from '../i18n/formats';
import { SENTENCES } from '../i18n/refusal-sentences';
import { explain, explainReason } from '../i18n/refusals';
import { words } from '../i18n/words';
import { nameOf } from '../tournaments/describe';
import type { IconName } from '../ui/Icon.svelte';
import { text } from './text';

interface Told {
  icon: IconName;
  title: string;
  tournament?: string;
  notes?: (string | false | 0 | null | undefined)[];
  href?: string;
}

/** A newer server may give a reason that is not listed. */
function pick<T>(choices: Record<string, T>, reason: string | null): T | undefined {
  return reason !== null && Object.hasOwn(choices, reason) ? choices[reason] : undefined;
}

function costOf({ amount, mode }: Notice): string {
  const { costs } = text();
  if (amount) return costs.stake(words().chips(amount));
  if (mode === 'practice') return costs.nothing;
  if (mode === 'tournament') return costs.tournament;
  // A lounge's match with no stake is one that counts for nothing.
  return mode === 'quick' ? costs.rated : costs.unrated;
}

function whyPlaceWasLost(reason: string | null): string | undefined {
  const refused = pick(SENTENCES, reason) && explain({ code: reason! });
  return pick(text().placeLost, reason) ?? refused;
}

/** `entered` gives a tournament its name. */
export function describe(notice: Notice, entered: Tournament[] = []) {
  const { tournament, notes = [], ...told } = tell(notice, entered);
  const sentences = notes.filter(Boolean).join(' ');
  return { ...told, note: [tournament, sentences].filter(Boolean).join(' · ') };
}

function tell(notice: Notice, entered: Tournament[]): Told {
  const t = text();
  const { kind, reason, amount, until_ms, place, table_id, tournament_id } = notice;
  const name = notice.name ?? words().formerPlayer;
  const chips = words().chips(amount ?? 0);
  const until = until_ms && t.until(formatMoment(until_ms));
  const came = place && t.youCame(formatPlace(place));
  const known = entered.find((one) => one.tournament_id === tournament_id);
  const tournament = known && nameOf(known);
  const ofTournament = `/tournaments/${tournament_id}`;
  const ofMatch = `/history/${table_id}`;

  switch (kind) {
    case 'seat_lost': {
      const title = pick(t.seatLost, reason) ?? t.seatLost.removed;
      return { icon: 'bot', title, notes: [costOf(notice)], href: `/t/${table_id}` };
    }
    case 'table_void': {
      const title = pick(t.tableVoid, reason) ?? t.tableVoid.not_opened;
      return { icon: 'cards', title, notes: [amount && t.stakeBack(chips)] };
    }
    case 'match_voided': {
      const notes = [t.countsForNothing, amount && t.stakeBack(chips)];
      return { icon: 'shield', title: t.matchVoided, notes, href: ofMatch };
    }
    case 'ticket_dropped':
      return { icon: 'clock', title: t.ticketDropped, notes: [whyPlaceWasLost(reason)] };
    case 'room_lost':
      return { icon: 'leave', title: t.roomLost, notes: [whyPlaceWasLost(reason)] };
    case 'invitation':
      return { icon: 'people', title: t.invitation(name), href: `/r/${notice.room_code}` };
    case 'invitation_declined':
      return { icon: 'people', title: t.invitationDeclined(name), href: `/r/${notice.room_code}` };
    case 'challenge': {
      const title = reason === 'missed' ? t.challengeMissed(name) : t.challenge(name);
      return { icon: 'cards', title, href: '/friends' };
    }
    case 'challenge_ended':
      return {
        icon: 'cards',
        title: (pick(t.challengeEnded, reason) ?? t.challengeEnded.expired)(name),
      };
    case 'friend_request':
      return { icon: 'befriend', title: t.friendRequest(name), href: '/friends' };
    case 'friend_accepted':
      return { icon: 'people', title: t.friendAccepted(name), href: '/friends' };
    case 'tournament_call':
      return { icon: 'cup', title: t.called, tournament, href: ofTournament };
    case 'tournament_news': {
      const title = pick(t.news, reason)?.(name) ?? t.unknown;
      if (reason === 'uninvited') return { icon: 'cup', title };
      if (reason === 'invited') {
        const notes = [t.starts(formatMoment(notice.starts_at_ms ?? 0, 'short'))];
        const invited = notice.name ? title : t.invitedToTournament;
        return { icon: 'cup', title: invited, tournament, notes, href: ofTournament };
      }
      const isAlone = reason === 'partner_left' && notice.at_ms < (notice.starts_at_ms ?? 0);
      const later =
        reason?.endsWith('postponed') && t.startsAt(formatMoment(notice.starts_at_ms ?? 0));
      const notes = [came, isAlone && t.pairAgain, later, reason === 'paused' && t.calledLater];
      return { icon: 'cup', title, tournament, notes, href: ofTournament };
    }
    case 'week_closed': {
      const title = (pick(t.week, reason) ?? t.week.stayed)(words().tiers[notice.tier!]);
      return { icon: 'podium', title, notes: [came], href: '/league' };
    }
    case 'prize': {
      const notes = [reason === 'league' && t.leaguePrize];
      return { icon: 'cup', title: t.prize(chips), tournament, notes, href: '/wallet' };
    }
    case 'refund':
      return { icon: 'wallet', title: t.refund(chips), href: ofMatch };
    case 'grant':
      return { icon: 'gift', title: t.grant(chips), href: '/wallet' };
    case 'grant_reversed':
      return { icon: 'wallet', title: t.grantReversed(chips), href: '/wallet' };
    case 'vip':
      return reason === 'ended'
        ? { icon: 'person', title: t.vipEnded, href: '/account' }
        : { icon: 'gift', title: t.vip, notes: [t.vipGives, until], href: '/account' };
    case 'sanction': {
      const told = { icon: 'warning', href: '/community' } as const;
      const why = notice.offence && explainReason(notice.offence);
      if (reason === 'ban') return { ...told, title: t.ban, notes: [until || t.forGood] };
      if (reason === 'mute') return { ...told, title: t.mute, notes: [why, until] };
      return { ...told, title: t.warning, notes: [why, t.warningLeadsTo] };
    }
    case 'staff_message':
      return { icon: 'chat', title: t.staffMessage, notes: [notice.text], href: '/inbox' };
    case 'ban_ended':
      return { icon: 'check', title: t.banEnded };
    case 'renamed':
      return {
        icon: 'shield',
        title: t.renamed,
        notes: [notice.name && t.nameIs(notice.name)],
        href: '/account',
      };
    case 'recovery': {
      const title = pick(t.recovery, reason) ?? t.unknown;
      const notes = [!/_(withdrawn|dropped)$/.test(reason ?? '') && t.notYou];
      return { icon: 'lock', title, notes, href: '/account/security' };
    }
    case 'report_upheld':
      return { icon: 'shield', title: t.reportUpheld };
    case 'dispute_answered':
      return { icon: 'chat', title: t.disputeAnswered, href: ofMatch };
    case 'support_answered':
      return { icon: 'chat', title: t.supportAnswered, href: '/support' };
    default:
      return { icon: 'bell', title: t.unknown };
  }
}
