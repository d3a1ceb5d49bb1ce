<!-- Who the player is: name, frame, level and VIP. -->
<script lang="ts">
  import SignUpLink from '../account/SignUpLink.svelte';
  import WhoGetsIn from '../account/WhoGetsIn.svelte';
  import type { Account } from '../api/schema';
  import { formatNumber } from '../i18n/bilingual';
  import { formatDate } from '../i18n/formats';
  import { words } from '../i18n/words';
  import Badge from '../ui/Badge.svelte';
  import Breakable from '../ui/Breakable.svelte';
  import Meter from '../ui/Meter.svelte';
  import Portrait from '../ui/Portrait.svelte';
  import { text } from './text';

  const { me }: { me: Account } = $props();
  const LONG = 12;
  const t = $derived(text());
  const w = $derived(words());
</script>

<div class="who">
  <Portrait name={me.username} frame={me.frame} avatar={me.avatar} />
  <div>
    <h2 class={{ long: me.username.length > LONG }}><Breakable name={me.username} /></h2>
    <p>
      {w.level(me.level)}
      {#if me.vip}<Badge tone="brass">VIP</Badge>{/if}
    </p>
  </div>
</div>
<Meter
  value={me.xp - me.level_xp}
  max={me.next_level_xp - me.level_xp}
  label={t.xp(formatNumber(me.xp), formatNumber(me.next_level_xp - me.xp))}
/>
{#if me.vip_until_ms}<p class="muted">{t.vipUntil(formatDate(me.vip_until_ms))}</p>{/if}
{#if me.guest}
  <p>{t.guestNote}</p>
  <WhoGetsIn toPlay />
  <SignUpLink kind="primary" toLobby />
  <a class="button" href="/sign-in">{w.signIn}</a>
{/if}

<style>
  .who {
    --portrait: 4.25rem;
    display: flex;
    align-items: center;
    gap: 1rem;
  }
  h2 {
    font-size: 1.5rem;
    overflow-wrap: anywhere;
  }
  .long {
    font-size: 1.2rem;
  }
</style>
