/** Code that a screen can show without. It starts to load once the screen is there. */
import { onMount } from 'svelte';

export class Later<Module> {
  module = $state.raw<Module>();
  failed = $state(false);

  /** Make it while a component is set up. */
  constructor(load: () => Promise<Module>) {
    onMount(() => {
      load().then(
        (module) => (this.module = module),
        () => (this.failed = true),
      );
    });
  }
}
