<script lang="ts">
  import { words } from '../i18n/words';
  import Dialog from '../ui/Dialog.svelte';
  import { withReturn } from './next';
  import { session, type Ending } from './session.svelte';
  import SignUpLink from './SignUpLink.svelte';
  import { text } from './text';

  const { ending }: { ending: Ending } = $props();
  const t = $derived(text());
  const w = $derived(words());
</script>

<Dialog title={ending === 'ban' ? t.banIsOver : t.sessionEnded} onclose={session.noteEnd}>
  <p>{t.endings[ending]}</p>
  <a class="button primary" href={withReturn('/sign-in')} onclick={session.noteEnd}>{w.signIn}</a>
  {#if ending === 'guest'}
    <a class="button" href={withReturn('/forgot')} onclick={session.noteEnd}>{t.useCode}</a>
    <SignUpLink onclick={session.noteEnd} />
  {/if}
</Dialog>
