<!-- Asks a guest who has no recovery code to keep one. -->
<script lang="ts">
  import { session } from '../account/session.svelte';
  import { load, save } from '../app/storage';
  import { DAY_MS } from '../i18n/formats';
  import { Live } from '../line/live.svelte';
  import Panel from '../ui/Panel.svelte';
  import MakeCode from './MakeCode.svelte';
  import { text } from './text';

  /** Well within the week after which Safari may forget the guest. */
  const QUIET_MS = 2 * DAY_MS;
  const KEY = 'code-offer-quiet-until';
  const t = $derived(text());
  const recovery = new Live('recovery');
  let isQuiet = $state(Date.now() < (load<number>(KEY) ?? 0));
  let making = $state(false);

  function later() {
    save(KEY, Date.now() + QUIET_MS);
    isQuiet = true;
    // Its buttons are about to go.
    document.querySelector('main')?.focus({ preventScroll: true });
  }
</script>

{#if session.isGuest && !isQuiet && recovery.value?.code_made_at_ms === null}
  <Panel title={t.offer} note={t.guestCodeNote}>
    <div class="row">
      <button class="button" onclick={() => (making = true)}>{t.makeCode}</button>
      <button class="button quiet" onclick={later}>{t.later}</button>
    </div>
  </Panel>
{/if}
{#if making}<MakeCode onclose={() => (making = false)} />{/if}
