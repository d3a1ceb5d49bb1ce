<script lang="ts">
  import { formatMoment } from '../../i18n/formats';
  import Panel from '../../ui/Panel.svelte';
  import type { PartProps } from '../players/parts';
  import { text } from './text';

  const { standing }: Pick<PartProps, 'standing'> = $props();
  const t = $derived(text());
</script>

{#if standing.former_names.length}
  <Panel title={t.formerNames}>
    {#each standing.former_names as { name, until_ms, by_staff }, index (index)}
      <p class="quoted">
        <strong>{name}</strong>
        <span class="muted">{(by_staff ? t.byStaff : t.byPlayer)(formatMoment(until_ms))}</span>
      </p>
    {/each}
  </Panel>
{/if}
