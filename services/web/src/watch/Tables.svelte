<!-- Every table that the player can watch now. -->
<script lang="ts">
  import { words } from '../i18n/words';
  import Empty from '../ui/Empty.svelte';
  import List from '../ui/List.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import Panel from '../ui/Panel.svelte';
  import Row from '../ui/Row.svelte';
  import Screen from '../ui/Screen.svelte';
  import Offers from './Offers.svelte';
  import { TablesOnOffer } from './on-offer.svelte';
  import { text } from './text';

  const t = $derived(text());
  const w = $derived(words());
  const offer = new TablesOnOffer();
</script>

<Screen title={w.screens.watch} lead={t.lead} back={{ href: '/', label: w.screens.play }}>
  <Panel>
    <Loaded from={offer.choice}>
      {#if offer.isEmpty}<Empty icon="eye" text={t.nothing} />{:else}<Offers {offer} />{/if}
    </Loaded>
  </Panel>
  <Panel>
    <List>
      <Row
        title={w.screens.tournaments}
        notes={[t.tournamentsNote]}
        icon="cup"
        href="/tournaments"
      />
    </List>
  </Panel>
</Screen>
