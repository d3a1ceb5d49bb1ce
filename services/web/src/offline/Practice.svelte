<script lang="ts">
  import { settings } from '../app/settings.svelte';
  import { pace } from '../table/motion';
  import Table from '../table/Table.svelte';
  import { text } from '../table/text';
  import RecordActions from '../trust/RecordActions.svelte';
  import { LocalLink } from './local-link';
  import { recordOf } from './local-match';
  import {
    beginLocalMatch,
    savedMatch,
    saveMatch,
    unfinishedMatch,
    type SavedMatch,
  } from './saved-match';

  const { players, rules, target, level } = settings;
  let latest = savedMatch() ?? beginLocalMatch({ players, rules, target }, level);
  let link = $state.raw(linkTo(latest));

  function linkTo(saved: SavedMatch): LocalLink {
    latest = saved;
    return new LocalLink(saved, keep, pace);
  }

  /** If another tab has played on meanwhile, its match is taken up and not written over. */
  function keep(match: SavedMatch) {
    const stored = savedMatch();
    if (stored && JSON.stringify(stored) !== JSON.stringify(latest)) link = linkTo(stored);
    else saveMatch((latest = match));
  }

  // Another tab may have begun one.
  const rematch = () =>
    (link = linkTo(unfinishedMatch() ?? beginLocalMatch(latest.setup, latest.level)));
</script>

{#key link}
  <Table {link}>
    {#snippet afterwards()}
      <button class="button primary" onclick={rematch}>{text().rematch}</button>
      <RecordActions
        load={async () => recordOf(latest)}
        name="practice"
        replayPath="/practice/replay"
      />
    {/snippet}
  </Table>
{/key}
