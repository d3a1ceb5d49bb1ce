<!-- In the lobby, while there is something to watch. -->
<script lang="ts">
  import { words } from '../i18n/words';
  import Panel from '../ui/Panel.svelte';
  import Offers from './Offers.svelte';
  import { TablesOnOffer } from './on-offer.svelte';
  import { text } from './text';

  const offer = new TablesOnOffer();
</script>

{#if !offer.isEmpty}
  <Panel title={words().screens.watch} note={text().lead}><Offers {offer} most={3} /></Panel>
{/if}
