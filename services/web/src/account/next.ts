/** Sign-in and sign-up return to the page that sent the player there, such as a room's link. */
import { router } from '../app/router.svelte';

export function withReturn(path: string): string {
  // A link's code is in the fragment, so its page is no use to come back to.
  const isAtTheDoor = /^\/(sign-|(join|forgot|reset|confirm-email)$)/.test(router.path);
  const next = isAtTheDoor ? nextPath() : router.path;
  return next === '/' ? path : `${path}?next=${encodeURIComponent(next)}`;
}

export function nextPath(): string {
  const next = new URLSearchParams(location.search).get('next') ?? '/';
  return /^(\/[\w-]+)+$/.test(next) ? next : '/';
}

export function goOn(): void {
  router.go(nextPath(), { replace: true });
}
