<script lang="ts">
  import { session } from '../account/session.svelte';
  import { waysIn } from '../account/ways-in.svelte';
  import { words } from '../i18n/words';
  import LinkPanel from '../provider/LinkPanel.svelte';
  import Sessions from '../identity/Sessions.svelte';
  import WaysBack from '../recovery/WaysBack.svelte';
  import Screen from '../ui/Screen.svelte';
  import Deletion from './Deletion.svelte';
  import Password from './Password.svelte';
  import YourData from './YourData.svelte';

  const w = $derived(words());
</script>

<Screen title={w.screens.security} back={{ href: '/account', label: w.screens.profile }}>
  {#if !session.isGuest}<Password />{/if}
  <WaysBack />
  {#if waysIn.value.provider}<LinkPanel provider={waysIn.value.provider} />{/if}
  <Sessions />
  <YourData />
  <Deletion />
</Screen>
