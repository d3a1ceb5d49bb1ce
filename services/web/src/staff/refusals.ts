/** A refusal as staff read it. Give a form's input the `name` of its field in the request. */
import { Refusal, type Problem } from '../api/http';
import { settings } from '../app/settings.svelte';
import { explain } from '../i18n/refusals';
import { faultIn } from './field-faults';
import { STAFF_SENTENCES } from './refusal-sentences';
import { text } from './text';

function labelOf(field: string): string | undefined {
  const named = `[name="${CSS.escape(field.replace(/\.\d+$/, ''))}"]`;
  const input = document.querySelector(`dialog ${named}`) ?? document.querySelector(named);
  return (input as HTMLInputElement | null)?.labels?.[0]?.textContent?.trim();
}

function sentenceOf(problem: Problem): string {
  const { code, field, detail } = problem;
  if (code === 'unauthenticated') return text().notSent;
  if (field && detail?.startsWith(`${field}: `))
    return `${labelOf(field) ?? text().someField}: ${faultIn(field, detail.slice(field.length + 2))}`;
  if (settings.language === 'en') return detail ?? explain(problem);
  return Object.hasOwn(STAFF_SENTENCES, code) && !problem.fault
    ? STAFF_SENTENCES[code]!
    : explain(problem);
}

export function inWordsForStaff(error: unknown): never {
  throw error instanceof Refusal ? new Refusal(error.problem, sentenceOf(error.problem)) : error;
}
