/** The paths of a shared match. The gateway knows them too, and gives each a preview. */
import type { Moment } from '../trust/replay-steps';

/** To the match, or to one of its plays. */
export const pathOf = (shareId: string, moment?: Moment) =>
  moment?.plays ? `/s/${shareId}/${moment.hand}/${moment.plays}` : `/s/${shareId}`;

export const replayPathOf = (shareId: string) => `/s/${shareId}/replay`;
