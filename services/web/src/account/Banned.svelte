<!-- Stands in for online play while the account is banned. -->
<script lang="ts">
  import type { Ban } from '../api/schema';
  import { notices } from '../app/notices.svelte';
  import StaffMessages from '../bulletin/StaffMessages.svelte';
  import { formatMoment } from '../i18n/formats';
  import { line } from '../line/line';
  import Deletion from '../privacy/Deletion.svelte';
  import YourData from '../privacy/YourData.svelte';
  import SignOut from '../profile/SignOut.svelte';
  import Action from '../ui/Action.svelte';
  import Panel from '../ui/Panel.svelte';
  import Screen from '../ui/Screen.svelte';
  import { text } from './ban-text';
  import { session } from './session.svelte';

  // For a clock that is a little ahead of the server's.
  const SLACK_MS = 2000;
  const LONGEST_TIMER_MS = 2 ** 31 - 1;

  const { ban }: { ban: Ban } = $props();
  const t = $derived(text());
  const untilMs = $derived(ban.until_ms);
  let messages = $state<StaffMessages>();
  const lookQuietly = () => void isStillBanned().catch(() => {});

  async function isStillBanned() {
    const isBanned = await session.isBanned();
    if (isBanned) await messages?.reload();
    return isBanned;
  }

  async function look() {
    if (await isStillBanned()) notices.say(t.stillBanned);
  }

  $effect(() => {
    if (!untilMs) return;
    const waitMs = Math.min(untilMs + SLACK_MS - line.now(), LONGEST_TIMER_MS);
    const timer = setTimeout(lookQuietly, waitMs);
    return () => clearTimeout(timer);
  });
</script>

<svelte:document onvisibilitychange={() => document.hidden || lookQuietly()} />

<Screen title={t.banned}>
  <Panel>
    <p class="reason">{t.reason(ban.reason)}</p>
    <p><strong>{untilMs ? t.until(formatMoment(untilMs)) : t.forGood}</strong></p>
    <p>{t.cost}</p>
    {#if untilMs}<p class="muted">{session.isGuest ? t.guestGoesOn : t.signInAfter}</p>{/if}
    <a class="button primary" href="/practice">{t.practise}</a>
    <a class="button" href="/support">{t.appeal}</a>
    <Action run={look}>{t.lookAgain}</Action>
  </Panel>
  <StaffMessages bind:this={messages} />
  <YourData />
  <Deletion />
  <SignOut />
</Screen>

<style>
  .reason {
    overflow-wrap: anywhere;
  }
</style>
