<!-- A cup for a tournament, or a medal for a week of the league, in the metal of its place. -->
<script lang="ts">
  const { place, kind }: { place: number; kind: 'tournament' | 'week' } = $props();
  const METALS = [
    ['#eec06a', '#9a6a14'],
    ['#d5d9de', '#737d88'],
    ['#e2a778', '#8f4a22'],
  ];
  const [fill, stroke] = $derived(METALS[place - 1]!);
</script>

<svg viewBox="0 0 40 40" aria-hidden="true" {fill} {stroke}>
  {#if kind === 'tournament'}
    <path fill="none" stroke-width="2" d="M11 8H5c0 7 3 10 8 11M29 8h6c0 7-3 10-8 11" />
    <path d="M18 24h4v5l4 3H14l4-3zM10 4h20v10c0 7-4 11-10 11s-10-4-10-11z" />
    <path fill="#6b3a1e" stroke="#6b3a1e" d="M11 32h18v4H11z" />
  {:else}
    <path fill="#27568c" stroke="none" d="M31 2h-8l-7 14h8z" />
    <path fill="#a3241f" stroke="none" d="M9 2h8l7 14h-8z" />
    <circle cx="20" cy="26" r="12" />
    <circle cx="20" cy="26" r="9" stroke-width=".6" />
  {/if}
  <path
    fill={stroke}
    stroke="none"
    transform="translate(20 {kind === 'week' ? 26 : 14})"
    d="M0-5.5l1.6 3.6 3.8.3-2.9 2.6.9 3.8L0 2.8l-3.4 2 .9-3.8-2.9-2.6 3.8-.3z"
  />
</svg>

<style>
  svg {
    flex: none;
    width: 2.5rem;
    height: 2.5rem;
    stroke-linejoin: round;
  }
</style>
