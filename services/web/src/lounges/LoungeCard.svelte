<!-- One lounge: a seat, or why there is none and what the player can do about it. -->
<script lang="ts">
  import { admission } from '../account/admission.svelte';
  import { withReturn } from '../account/next';
  import type { Lounge } from '../api/schema';
  import { settings } from '../app/settings.svelte';
  import { formatNumber } from '../i18n/bilingual';
  import { explain } from '../i18n/refusals';
  import { quickPlay } from '../lobby/seating';
  import Chip from '../ui/Chip.svelte';
  import Icon from '../ui/Icon.svelte';
  import Niche from './Niche.svelte';
  import { text } from './text';

  const { lounge }: { lounge: Lounge } = $props();
  const t = $derived(text());
  const code = $derived(lounge.refusal?.code ?? '');
  // Nobody who is keeping away from stakes is pointed to a way back in.
  const remedies: Record<string, [href: string, label: string]> = $derived({
    guest_account: [withReturn('/sign-up'), t.makeAccount],
    insufficient_chips: ['/wallet', t.earnChips],
    lounge_restricted: ['/account', t.aboutVip],
    monthly_limit: ['/limits', t.seeLimit],
    on_break: ['/', t.playUnstaked],
    self_excluded: ['/', t.playUnstaked],
    deletion_pending: ['/account/security', t.seeDeletion],
  });
  const sit = () =>
    quickPlay({ players: settings.players, rules: settings.rules, lounge: lounge.id });
</script>

<li class={['panel', { locked: lounge.refusal }]}>
  <div class="niche"><Niche id={lounge.id} /></div>
  <div class="about">
    <h2 lang="tr">{lounge.name}</h2>
    <p class="stake">{t.stake} <Chip /> <strong>{formatNumber(lounge.stake)}</strong></p>
    <p class="muted">{t.minimum(formatNumber(lounge.minimum_balance))}</p>
    {#if lounge.women_and_vips_only}<p class="muted">{t.womenAndVips}</p>{/if}
  </div>
  {#if lounge.refusal}
    <div class="lock">
      <Icon name="lock" />
      <p>
        {explain(lounge.refusal)}
        {#if remedies[code]}<a href={remedies[code][0]}>{remedies[code][1]}</a>{/if}
      </p>
      {#if code === 'terms_not_accepted'}
        <button class="button" onclick={() => admission.ask('terms')}>{t.readTerms}</button>
      {/if}
    </div>
  {:else}
    <button class="button primary" aria-label="{t.sit}: {lounge.name}" onclick={sit}>
      {t.sit}
    </button>
  {/if}
</li>

<style>
  li {
    display: grid;
    grid-template: auto 1fr / 4.25rem minmax(0, 1fr);
    gap: 0.75rem 0.9rem;
    padding: 0.9rem;
  }
  .about {
    align-self: center;
  }
  .locked .niche {
    filter: saturate(0.6);
  }
  .stake {
    margin-top: 0.3rem;
  }
  .primary,
  .lock {
    grid-column: 1 / -1;
  }
  .primary {
    align-self: end;
  }
  .lock {
    display: grid;
    grid-template-columns: auto 1fr;
    align-content: start;
    gap: 0.5rem;
    padding: 0.6rem 0.7rem;
    border-radius: 0.75rem;
    background: var(--sunken);
    font-size: 0.9rem;
  }
  .lock button {
    grid-column: 1 / -1;
  }
  @media (min-width: 64rem) {
    li {
      display: grid;
      grid-row: span 3;
      grid-template: subgrid / minmax(0, 1fr);
      text-align: center;
    }
    .niche {
      padding: 0.25rem 1.1rem 0;
    }
    .about {
      align-self: start;
    }
    h2 {
      font-size: 1.15rem;
    }
    .lock {
      grid-template-columns: 1fr;
      justify-items: center;
      gap: 0.2rem;
    }
    a {
      display: block;
      padding-top: 0.25rem;
    }
  }
</style>
