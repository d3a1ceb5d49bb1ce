<script lang="ts">
  import { words } from '../i18n/words';
  import { Live } from '../line/live.svelte';
  import Icon from '../ui/Icon.svelte';

  const MOST_SHOWN = 9;
  const inbox = new Live('inbox');
  const unread = $derived(inbox.value?.unread ?? 0);
  const w = $derived(words());
</script>

<a class="button quiet square" href="/inbox">
  <Icon name="bell" />
  <span class="unseen">{w.screens.inbox}{unread ? ` (${w.unread(unread)})` : ''}</span>
  {#if unread}<b aria-hidden="true">{unread > MOST_SHOWN ? `${MOST_SHOWN}+` : unread}</b>{/if}
</a>

<style>
  a {
    position: relative;
  }
  b {
    position: absolute;
    top: 0.15rem;
    left: 50%;
    padding: 0 0.35rem;
    border-radius: 1rem;
    background: var(--bad);
    color: #fff;
    font-size: 0.72rem;
    line-height: 1.45;
  }
</style>
