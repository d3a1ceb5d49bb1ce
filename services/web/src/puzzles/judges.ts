/** The two who judge a match's cards: the server's coach, and Hard on this device. */
import type { Analysis } from '../api/schema';
import { knowledgeOf, type Rater } from '../bots/knowledge';
import type { Turn, Verdict } from './puzzle';

export const byCoach =
  ({ hands }: Analysis) =>
  ({ hand, play }: Turn): Verdict | undefined => {
    const review = hands[hand - 1]?.plays.find((one) => one.play === play);
    if (review?.played_by !== 'player') return undefined;
    return { options: review.options, reason: review.reason.text };
  };

export const byRater =
  (rater: Rater) =>
  ({ view }: Turn): Verdict | undefined => {
    if (view.hand.length === 1) return undefined;
    const ratings = view.hand.map(rater(knowledgeOf(view)));
    const highest = Math.max(...ratings);
    const options = view.hand.map((card, at) => ({
      card,
      points_lost: Math.round((highest - ratings[at]!) * 100) / 100,
    }));
    return { options: options.sort((a, b) => a.points_lost - b.points_lost) };
  };
