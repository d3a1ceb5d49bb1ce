<!-- Stands in for online play while the account is banned, and asks now and then whether it still is. -->
<script lang="ts">
  import type { Ban } from '../api/schema';
  import { formatMoment } from '../i18n/formats';
  import Deletion from '../privacy/Deletion.svelte';
  import YourData from '../privacy/YourData.svelte';
  import SignOut from '../profile/SignOut.svelte';
  import Panel from '../ui/Panel.svelte';
  import Screen from '../ui/Screen.svelte';
  import { session } from './session.svelte';
  import { text } from './text';

  const RECHECK_MS = 10_000;

  const { ban }: { ban: Ban } = $props();
  const t = $derived(text());

  $effect(() => {
    const timer = setInterval(() => session.isBanned().catch(() => {}), RECHECK_MS);
    return () => clearInterval(timer);
  });
</script>

<Screen title={t.banned}>
  <Panel>
    <p class="reason">{t.banReason(ban.reason)}</p>
    <p>
      <strong>{ban.until_ms ? t.bannedUntil(formatMoment(ban.until_ms)) : t.bannedForGood}</strong>
    </p>
    {#if ban.until_ms}<p class="muted">{session.isGuest ? t.guestGoesOn : t.signInAfterBan}</p>{/if}
  </Panel>
  <YourData />
  <Deletion />
  <SignOut />
</Screen>

<style>
  .reason {
    overflow-wrap: anywhere;
  }
</style>
