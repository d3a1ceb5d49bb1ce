<!-- A link, under the picture that messengers will show with it. -->
<script lang="ts">
  import type { Moment } from '../trust/replay-steps';
  import { text as replayText } from '../trust/text';
  import Choice from '../ui/Choice.svelte';
  import ShareLink from '../ui/ShareLink.svelte';
  import { pathOf } from './links';
  import { text } from './text';

  const { shareId, moment }: { shareId: string; moment?: Moment } = $props();
  const t = $derived(text());
  let opens = $state<'match' | 'play'>('play');
  const path = $derived(pathOf(shareId, opens === 'play' ? moment : undefined));
  let undrawn = $state<string>();
</script>

{#if moment?.plays}
  <Choice
    legend={t.opensAt}
    hideLegend
    options={['play', 'match'] as const}
    label={(one) =>
      one === 'play' ? replayText().progress(moment.hand, moment.plays) : t.wholeMatch}
    bind:value={opens}
  />
{/if}
{#key path}
  {#if undrawn !== path}
    <img
      src="{path}/preview.png"
      alt={t.preview}
      width="1200"
      height="630"
      onerror={() => (undrawn = path)}
    />
  {/if}
{/key}
<ShareLink {path} label={t.link} />

<style>
  img {
    width: 100%;
    height: auto;
    border-radius: 0.6rem;
    background: var(--felt);
  }
</style>
