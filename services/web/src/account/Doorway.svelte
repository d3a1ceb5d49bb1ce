<!-- Stands in for a screen that needs an account, until the player has one. -->
<script lang="ts">
  import { words, type ScreenName } from '../i18n/words';
  import ProviderButton from '../provider/ProviderButton.svelte';
  import Page from '../ui/Page.svelte';
  import { admission } from './admission.svelte';
  import { withReturn } from './next';
  import SignUpLink from './SignUpLink.svelte';
  import { text } from './text';
  import { waysIn } from './ways-in.svelte';
  import WhoGetsIn from './WhoGetsIn.svelte';

  const { screen }: { screen: ScreenName } = $props();
  const t = $derived(text());
  const w = $derived(words());
</script>

<Page title={w.screens[screen]}>
  <p>{t.behindTheDoor[screen] ?? t.needsAccount}</p>
  <WhoGetsIn />
  <ProviderButton />
  <SignUpLink kind="primary" />
  <a class="button" href={withReturn('/sign-in')}>{t.haveAccount}</a>
  {#if waysIn.value.guests}
    <button class="button quiet" onclick={() => admission.ask('guest')}>{t.lookAround}</button>
  {/if}
</Page>
