<!-- A form that sends once at a time and shows a refusal as a sentence. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { sentenceFor } from '../i18n/refusals';

  const {
    action,
    submit,
    children,
  }: { action: string; submit: () => Promise<unknown>; children?: Snippet } = $props();
  let busy = $state(false);
  let problem = $state.raw<unknown>();

  async function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    if (busy) return;
    busy = true;
    problem = undefined;
    await submit().catch((error) => (problem = error));
    busy = false;
  }

  /** The form may have been sent from a field far above. */
  const reveal = (said: HTMLElement) => said.scrollIntoView({ block: 'nearest' });
</script>

<form class="stack" {onsubmit}>
  {@render children?.()}
  {#if problem}<p class="problem" role="alert" {@attach reveal}>{sentenceFor(problem)}</p>{/if}
  <button class="button primary" aria-busy={busy}>{action}</button>
</form>
