/** The code after the `#` of a link. Make it while a component is set up. */
import { on } from 'svelte/events';

export class Fragment {
  code = $state(location.hash.slice(1));

  constructor() {
    // Opening a second link in the same tab loads nothing.
    $effect(() => on(window, 'hashchange', () => (this.code = location.hash.slice(1))));
  }
}
