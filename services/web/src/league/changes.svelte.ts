import { untrack } from 'svelte';

/** Reacts when an answer changes, but not when it first comes, or comes again the same. */
export function whenChanged(answer: () => unknown, react: () => unknown): void {
  let last: string | undefined;
  $effect(() => {
    const latest = JSON.stringify(answer()) as string | undefined;
    if (latest && last && latest !== last) untrack(react);
    last = latest ?? last;
  });
}
