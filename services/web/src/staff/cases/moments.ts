/** What kind of thing each line of a timeline is, and which lines a filter leaves. */
import type { LogEvent, Moment } from '../../api/schema';
import type { text } from './text';

type Tag = keyof ReturnType<typeof text>['tags'];
export type Filter = keyof ReturnType<typeof text>['filters'];

const TAGS_OF_EVENTS: Record<string, Tag> = {
  opened: 'deal',
  seed_pledged: 'deal',
  pledges_shown: 'deal',
  seed_revealed: 'deal',
  hand_dealt: 'deal',
  hand_scored: 'score',
  ended: 'score',
  time_bank_used: 'bank',
  clocks_restarted: 'outage',
  dropped: 'dropped',
  returned: 'back',
  left: 'left',
  absent: 'absent',
};
const ON_THE_CLOCK: Tag[] = ['timeout', 'bank', 'outage', 'dropped', 'back', 'left', 'absent'];

/** A play can be several things at once. An ordinary one by a person has no tag. */
export function tagsOf({ event, chat, chips }: Moment): Tag[] {
  if (!event) return [chat ? 'chat' : chips ? 'chips' : 'support'];
  const { play } = event;
  if (!play) return [TAGS_OF_EVENTS[event.kind] ?? 'log'];
  const tags: Tag[] = [];
  if (play.ruling) tags.push(play.pisti ? 'pisti' : 'noPisti');
  if (play.by === 'timeout') tags.push('timeout');
  if (play.by === 'bot') tags.push(play.eased ? 'eased' : 'bot');
  return tags;
}

const tagged =
  (...wanted: Tag[]) =>
  (moment: Moment) =>
    tagsOf(moment).some((tag) => wanted.includes(tag));

export const isStriking = tagged('pisti', 'noPisti', 'eased', ...ON_THE_CLOCK);

export const FILTERS: Record<Filter, (moment: Moment) => boolean> = {
  all: () => true,
  unusual: (moment) => !moment.event?.play || isStriking(moment),
  captures: tagged('pisti', 'noPisti'),
  clock: tagged(...ON_THE_CLOCK),
  chat: tagged('chat'),
  chips: tagged('chips', 'support'),
  deals: tagged('deal', 'score'),
};

/** The entry of the log that the table stood at: chat and chips have none of their own. */
export const eventAt = (timeline: Moment[], index: number): LogEvent | undefined =>
  (timeline.findLast((one, at) => at <= index && one.event) ?? timeline.find((one) => one.event))
    ?.event ?? undefined;
