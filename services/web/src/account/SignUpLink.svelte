<!-- The way to a full account, unless the site takes no new ones. -->
<script lang="ts">
  import { words } from '../i18n/words';
  import { withReturn } from './next';
  import { session } from './session.svelte';
  import { waysIn } from './ways-in.svelte';

  interface Props {
    kind?: 'primary' | 'quiet';
    /** Afterwards the player goes to the lobby, and not back to this page. */
    toLobby?: boolean;
    onclick?: () => void;
  }

  const { kind, toLobby = false, onclick }: Props = $props();
</script>

{#if waysIn.value.sign_up !== 'closed'}
  <a class={['button', kind]} href={toLobby ? '/sign-up' : withReturn('/sign-up')} {onclick}>
    {session.isGuest ? words().keepAccount : words().signUp}
  </a>
{/if}
