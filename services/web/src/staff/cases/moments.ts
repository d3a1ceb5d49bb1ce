/** What kind of thing each line of a timeline is, and which lines a filter leaves. */
import type { LogEvent, Moment } from '../../api/schema';

const TAGS_OF_EVENTS: Record<string, string> = {
  opened: 'Deal',
  seed_pledged: 'Deal',
  pledges_shown: 'Deal',
  seed_revealed: 'Deal',
  hand_dealt: 'Deal',
  hand_scored: 'Score',
  ended: 'Score',
  time_bank_used: 'Time bank',
  clocks_restarted: 'Outage',
  dropped: 'Dropped',
  returned: 'Back',
  left: 'Left',
  absent: 'Absent',
};
const ON_THE_CLOCK = ['Time-out', 'Time bank', 'Outage', 'Dropped', 'Back', 'Left', 'Absent'];

/** A play can be several things at once. An ordinary one by a person has no tag. */
export function tagsOf({ event, chat, chips }: Moment): string[] {
  if (!event) return [chat ? 'Chat' : chips ? 'Chips' : 'Support'];
  const { play } = event;
  if (!play) return [TAGS_OF_EVENTS[event.kind] ?? 'Log'];
  return [
    play.ruling && (play.pisti ? 'Pişti' : 'No pişti'),
    play.by === 'timeout' && 'Time-out',
    play.by === 'bot' && (play.eased ? 'Eased off' : 'Bot'),
  ].filter((tag) => typeof tag === 'string');
}

const tagged =
  (...wanted: string[]) =>
  (moment: Moment) =>
    tagsOf(moment).some((tag) => wanted.includes(tag));

export const isStriking = tagged('Pişti', 'No pişti', 'Eased off', ...ON_THE_CLOCK);

export const FILTERS = {
  Everything: () => true,
  'All but ordinary plays': (moment) => !moment.event?.play || isStriking(moment),
  'Pişti or not': tagged('Pişti', 'No pişti'),
  'Clock and connection': tagged(...ON_THE_CLOCK),
  Chat: tagged('Chat'),
  Chips: tagged('Chips', 'Support'),
  'Deals and scores': tagged('Deal', 'Score'),
} satisfies Record<string, (moment: Moment) => boolean>;

/** The entry of the log that the table stood at: chat and chips have none of their own. */
export const eventAt = (timeline: Moment[], index: number): LogEvent | undefined =>
  (timeline.findLast((one, at) => at <= index && one.event) ?? timeline.find((one) => one.event))
    ?.event ?? undefined;
