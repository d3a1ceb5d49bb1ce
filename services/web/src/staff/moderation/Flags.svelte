<script lang="ts">
  import type { Flag } from '../../api/schema';
  import Choice from '../../ui/Choice.svelte';
  import Panel from '../../ui/Panel.svelte';
  import { text as shared } from '../text';
  import Heading from '../ui/Heading.svelte';
  import FlagTable from './FlagTable.svelte';
  import { text } from './text';

  const t = $derived(text());
  let status = $state<Flag['status']>('open');
</script>

<Heading title={t.flags} note={t.flagsNote}>
  <Choice
    legend={shared().show}
    hideLegend
    options={['open', 'confirmed', 'dismissed'] as const}
    label={(one) => t.statuses[one]}
    bind:value={status}
  />
</Heading>

<Panel><FlagTable {status} /></Panel>
