<script lang="ts">
  import { settings } from '../app/settings.svelte';
  import { words } from '../i18n/words';
  import Chip from '../ui/Chip.svelte';
  import { usePurse } from './purse.svelte';

  // A phone's header has room for six digits.
  const SHORTENED_FROM = 1_000_000;
  const purse = usePurse();
  const w = $derived(words());
</script>

<a class="button" href="/wallet">
  <Chip />
  <span class="unseen">{w.screens.wallet}</span>
  {#if purse.value}
    {const { balance, bonus } = $derived(purse.value)}
    {balance.toLocaleString(
      settings.language,
      balance < SHORTENED_FROM ? {} : { notation: 'compact', maximumSignificantDigits: 3 },
    )}
    {#if bonus?.available}<i></i><span class="unseen">({w.bonusWaits})</span>{/if}
  {/if}
</a>

<style>
  a {
    position: relative;
    gap: 0.35rem;
    min-height: 2.25rem;
    margin-right: 0.25rem;
    padding: 0 0.65rem 0 0.5rem;
    border-color: var(--line);
    border-radius: 2rem;
    background: var(--surface);
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
  i {
    position: absolute;
    inset: -2px -2px auto auto;
    width: 0.8rem;
    height: 0.8rem;
    border: 2px solid var(--page);
    border-radius: 50%;
    background: var(--accent);
  }
</style>
