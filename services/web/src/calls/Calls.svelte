<!-- Shows, on every screen, whoever wants the player and whatever has happened to them. -->
<script lang="ts">
  import BulletinCard from '../bulletin/BulletinCard.svelte';
  import { words } from '../i18n/words';
  import { Live } from '../line/live.svelte';
  import Following from '../lobby/Following.svelte';
  import { stayOnTop } from '../ui/top-layer.svelte';
  import Waiting from '../waiting/Waiting.svelte';
  import CheckInCard from './CheckInCard.svelte';
  import InvitationCard from './InvitationCard.svelte';
  import MatchCallCard from './MatchCallCard.svelte';
  import NoticeCard from './NoticeCard.svelte';

  const { atTable }: { atTable: boolean } = $props();
  const challenges = new Live('challenges');
  let hasNotice = $state(false);
  let height = $state(0);

  // Pages, dialogs and the toast keep clear of the cards by this.
  $effect(() => {
    const { style } = document.documentElement;
    style.setProperty('--calls', `${height}px`);
    return () => style.removeProperty('--calls');
  });
</script>

<div>
  <aside
    class={{ atTable }}
    aria-label={words().calls}
    aria-live="polite"
    bind:clientHeight={height}
    {@attach stayOnTop}
  >
    <MatchCallCard />
    <Following />
    <Waiting />
    <CheckInCard />
    <InvitationCard {atTable} />
    {#if challenges.value?.received.length || challenges.value?.sent.length}
      {#await import('../challenges/ChallengeCards.svelte') then { default: ChallengeCards }}
        {#if challenges.value}<ChallengeCards challenges={challenges.value} />{/if}
      {:catch}
        <!-- Out of reach of the server, none can be answered. -->
      {/await}
    {/if}
    <NoticeCard {atTable} onshown={(isShown) => (hasNotice = isShown)} />
    {#if atTable}<BulletinCard waits={hasNotice} />{/if}
  </aside>
</div>

<style>
  aside {
    position: fixed;
    inset: auto 0.75rem calc(4.25rem + env(safe-area-inset-bottom));
    z-index: 20;
    display: grid;
    gap: 0.5rem;
    max-width: 26rem;
    margin-left: auto;
  }
  @media (min-width: 64rem) {
    aside {
      inset: auto 1.25rem 1.25rem;
    }
  }
  /* There the player's cards lie at the bottom, and the pile must stay in view. */
  .atTable {
    inset: calc(3.5rem + env(safe-area-inset-top)) 0.75rem auto;
    gap: 0.25rem;
    font-size: 0.85rem;
    --card-padding: 0.2rem;
  }
  /* It takes room of its own there, so that it covers no button. */
  aside:global(:is(dialog[open] > *)) {
    position: sticky;
    inset: auto 0 0;
    max-width: none;
  }
  aside:global(:is(dialog[open] > *)) > :global(:first-child) {
    margin-top: 0.75rem;
  }
</style>
