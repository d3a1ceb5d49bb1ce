<script lang="ts">
  import { session } from '../account/session.svelte';
  import { words } from '../i18n/words';
  import Screen from '../ui/Screen.svelte';
  import Deletion from './Deletion.svelte';
  import Password from './Password.svelte';
  import YourData from './YourData.svelte';

  const w = $derived(words());
</script>

<Screen title={w.screens.security} back={{ href: '/account', label: w.screens.profile }}>
  {#if !session.isGuest}<Password />{/if}
  <YourData />
  <Deletion />
</Screen>
