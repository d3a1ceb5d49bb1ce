<script lang="ts">
  import type { Flag } from '../../api/schema';
  import Choice from '../../ui/Choice.svelte';
  import Panel from '../../ui/Panel.svelte';
  import { inWords } from '../describe';
  import Heading from '../ui/Heading.svelte';
  import FlagTable from './FlagTable.svelte';

  let status = $state<Flag['status']>('open');
</script>

<Heading
  title="Flags"
  note="Suspicions of cheating, for you to judge. A flag punishes nobody by itself."
>
  <Choice
    legend="Show"
    hideLegend
    options={['open', 'confirmed', 'dismissed']}
    label={inWords}
    bind:value={status}
  />
</Heading>

<Panel><FlagTable {status} /></Panel>
