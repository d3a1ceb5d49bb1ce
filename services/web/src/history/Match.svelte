<!-- One past match: who played, what it brought, its replay and its dispute. -->
<script lang="ts">
  import { words } from '../i18n/words';
  import { Live } from '../line/live.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import Screen from '../ui/Screen.svelte';
  import Dispute from './Dispute.svelte';
  import Others from './Others.svelte';
  import Summary from './Summary.svelte';
  import { text } from './text';

  const { id }: { id: string } = $props();
  const match = new Live('match', () => id);
</script>

<Screen title={text().match} back={{ href: '/history', label: words().screens.history }}>
  <Loaded from={match}>
    {#snippet children(shown)}
      <Summary match={shown} />
      <Others match={shown} />
      <Dispute tableId={id} />
    {/snippet}
  </Loaded>
</Screen>
