<!-- Stands in for the forms of sign-in and sign-up, which would take the account's place. -->
<script lang="ts">
  import SignOut from '../profile/SignOut.svelte';
  import Breakable from '../ui/Breakable.svelte';
  import Page from '../ui/Page.svelte';
  import { text } from './entry-text';
  import { goOn } from './next';

  const { name }: { name: string } = $props();
  const t = $derived(text());
</script>

<Page title={t.signedIn}>
  <p><strong><Breakable {name} /></strong></p>
  <p>{t.signOutFirst}</p>
  <button class="button primary" onclick={goOn}>{t.goOn}</button>
  <SignOut stays />
</Page>

<style>
  p {
    overflow-wrap: anywhere;
  }
</style>
