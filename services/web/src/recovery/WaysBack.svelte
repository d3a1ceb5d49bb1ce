<!-- The player's recovery code and e-mail address, on the page of the password. -->
<script lang="ts">
  import { session } from '../account/session.svelte';
  import { waysIn } from '../account/ways-in.svelte';
  import { formatDate, formatMoment } from '../i18n/formats';
  import { Live } from '../line/live.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import Panel from '../ui/Panel.svelte';
  import Email from './Email.svelte';
  import MakeCode from './MakeCode.svelte';
  import { text } from './text';

  const t = $derived(text());
  const recovery = new Live('recovery');
  let making = $state(false);

  function onclose() {
    making = false;
    void recovery.reload();
  }
</script>

<Panel title={t.code} note={session.isGuest ? t.guestCodeNote : t.codeNote}>
  <Loaded from={recovery}>
    {#snippet children({ code_made_at_ms: madeAt, staff_link_until_ms: linkUntil })}
      {#if linkUntil}<p class="problem">{t.staffLink(formatMoment(linkUntil))}</p>{/if}
      <p>{madeAt ? t.codeMade(formatDate(madeAt)) : t.noCode}</p>
      <button class="button" onclick={() => (making = true)}>
        {madeAt ? t.replaceCode : t.makeCode}
      </button>
    {/snippet}
  </Loaded>
</Panel>
{#if recovery.value && session.isGuest === false && (waysIn.value.mail || recovery.value.email)}
  <Email recovery={recovery.value} show={recovery.set} />
{/if}
{#if making}<MakeCode replaces={!!recovery.value?.code_made_at_ms} {onclose} />{/if}
