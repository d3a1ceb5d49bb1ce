import { notices } from './notices.svelte';

/** Copies what is selected, and says so. A plain-http page has no navigator.clipboard. */
export function copySelection(said: string): void {
  if (document.execCommand('copy')) notices.say(said);
}
