/** While a table's socket is open, what the table's routes would be asked goes over it. */
import { isRefusal } from './http';
import type { GetFrame, ReadyFrame } from './schema';

export type Question = Omit<GetFrame, 'request_id'> | Omit<ReadyFrame, 'request_id'>;

/** Gives nothing if the socket is not open. If no answer comes, it is refused as `offline`. */
export type Asker = (question: Question) => Promise<unknown> | undefined;

/** By table id. */
export const askers = new Map<string, Asker>();

export async function overSocket<T>(
  id: string,
  question: Question,
  byRoute: () => Promise<T>,
): Promise<T> {
  try {
    const answer = askers.get(id)?.(question);
    if (answer) return (await answer) as T;
  } catch (error) {
    // A gateway of an earlier release does not know the frame.
    const isUnknown = isRefusal(error, 'invalid_request') && error.problem.field === 'type';
    if (!isUnknown && !isRefusal(error, 'offline')) throw error;
  }
  return byRoute();
}
