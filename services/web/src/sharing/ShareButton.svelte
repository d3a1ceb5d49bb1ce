<!-- Opens the dialog in which a player shares their match. -->
<script lang="ts">
  import type { Moment } from '../trust/replay-steps';
  import Icon from '../ui/Icon.svelte';
  import ShareDialog from './ShareDialog.svelte';
  import { text } from './text';

  interface Props {
    tableId: string;
    /** In a replay: where it stands now. The button is then only an icon. */
    moment?: Moment;
  }

  const { tableId, moment }: Props = $props();
  // The replay may run on behind the dialog, and the link must not.
  let asked = $state.raw<{ moment?: Moment }>();
</script>

<button
  class={['button', { 'quiet square': moment }]}
  aria-label={text().shareMatch}
  onclick={() => (asked = { moment })}
>
  <Icon name="share" />{#if !moment}{text().share}{/if}
</button>

{#if asked}<ShareDialog {tableId} moment={asked.moment} onclose={() => (asked = undefined)} />{/if}
