/** What staff type into forms. What cannot be read is refused as the server would refuse it. */
import { Refusal } from '../api/http';
import { wholeNumberIn } from '../i18n/formats';
import { text } from './text';

export const mistake = (sentence: string) => new Refusal({ code: 'invalid_request' }, sentence);

export function countIn(typed: string, field: string): number {
  const count = wholeNumberIn(typed);
  if (!count) throw mistake(text().notCount(field, typed));
  return count;
}

export const optionalCountIn = (typed: string, field: string): number | undefined =>
  typed.trim() ? countIn(typed, field) : undefined;
