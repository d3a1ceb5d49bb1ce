import { text } from './text';
import { waysIn } from './ways-in.svelte';

/** A sentence, or nothing on an open site. The sign-in provider may have a door of its own. */
export function whoMayJoin(): string {
  const { sign_up, provider, provider_sign_up } = waysIn.value;
  if (!provider || !provider_sign_up || sign_up === 'open') return text().signUp[sign_up];
  return provider_sign_up === 'open'
    ? text().joinThrough(provider)
    : text().signUp[provider_sign_up === 'invite' ? 'invite' : sign_up];
}
