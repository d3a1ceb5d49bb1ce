/** The names that a host types, and the one among them that is nobody's. */
import { isRefusal, Refusal } from '../api/http';
import { text } from './text';

export const namesIn = (typed: string): string[] => typed.split(/[\s,;]+/).filter(Boolean);

export function sayWhichName(error: unknown): never {
  if (isRefusal(error, 'player_not_found') && error.problem.username)
    throw new Refusal(error.problem, text().nobodyNamed(error.problem.username));
  throw error;
}
