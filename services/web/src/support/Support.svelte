<script lang="ts">
  import { withReturn } from '../account/next';
  import { session } from '../account/session.svelte';
  import { words } from '../i18n/words';
  import ContactLink from '../site/ContactLink.svelte';
  import { site } from '../site/site.svelte';
  import Panel from '../ui/Panel.svelte';
  import Screen from '../ui/Screen.svelte';
  import Requests from './Requests.svelte';
  import { text } from './text';

  const t = $derived(text());
</script>

<Screen title={words().screens.support}>
  {#if session.token}
    <!-- Another tab may change who is signed in, and a ban may end. -->
    {#key `${session.token} ${!session.ban}`}<Requests />{/key}
  {:else}
    <Panel>
      <p>{t.signInFirst}</p>
      <a class="button primary" href={withReturn('/sign-in')}>{words().signIn}</a>
    </Panel>
  {/if}
  {#if site.contact}
    <Panel><p>{session.token ? t.otherWay : t.cannotSignIn} <ContactLink /></p></Panel>
  {/if}
</Screen>
