<script lang="ts">
  import { words } from '../i18n/words';
  import { Live } from '../line/live.svelte';
  import PeopleOnly from '../lobby/PeopleOnly.svelte';
  import SetupChoice from '../lobby/SetupChoice.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import Panel from '../ui/Panel.svelte';
  import Screen from '../ui/Screen.svelte';
  import FriendsApart from './FriendsApart.svelte';
  import LoungeCard from './LoungeCard.svelte';
  import { text } from './text';

  const t = $derived(text());
  const lounges = new Live('lounges');
</script>

<Screen title={words().screens.lounges} lead={t.lead} wide>
  <Panel felt><div class="setup"><SetupChoice /><PeopleOnly /></div></Panel>
  <Loaded from={lounges}>
    {#snippet children(shown)}
      {#if shown.friends_kept_apart}<FriendsApart formerHours={shown.former_friend_hours} />{/if}
      <ul>
        {#each shown.lounges as lounge (lounge.id)}<LoungeCard {lounge} />{/each}
      </ul>
    {/snippet}
  </Loaded>
  <Panel title={t.goodToKnow}>
    {#each t.facts as fact (fact)}<p>{fact}</p>{/each}
  </Panel>
</Screen>

<style>
  .setup,
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(17rem, 100%), 1fr));
    gap: 0.75rem;
    padding: 0;
    list-style: none;
  }
  .setup {
    gap: 0.5rem 1rem;
    margin: -0.3rem 0 -0.5rem;
  }
  @media (min-width: 64rem) {
    ul {
      grid-template-columns: repeat(5, minmax(0, 1fr));
    }
    .setup {
      margin: 0;
    }
  }
</style>
