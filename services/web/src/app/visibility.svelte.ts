import { createSubscriber } from 'svelte/reactivity';
import { on } from 'svelte/events';

const subscribe = createSubscriber((update) => on(document, 'visibilitychange', update));

export const visibility = {
  /** False while the tab is in the background, where nobody reads it. */
  get isShown(): boolean {
    subscribe();
    return !document.hidden;
  },
};
