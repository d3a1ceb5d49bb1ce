<!-- One match in a cell of the cross table, as the row's side had it: the points over the score. -->
<script lang="ts">
  import type { Fixture } from '../../api/schema';
  import { endingOf } from './describe';
  import { text } from './text';

  const { round, fixture, seed }: { round: number; fixture: Fixture; seed: number } = $props();
  const t = $derived(text());
  const own = $derived(fixture.first === seed ? 0 : 1);
  const ending = $derived(endingOf(fixture, seed));
  const score = $derived(
    fixture.decided_by === 'cards' ? `${fixture.totals[own]}–${fixture.totals[1 - own]}` : '',
  );
  const isForfeit = $derived(!score && (ending === 'won' || ending === 'missed'));
</script>

<div class={ending}>
  <span class="unseen">
    {t.round(round)}: {t.endings[ending]}
    {score}{isForfeit && ending === 'won' ? t.notes.forfeit : ''}
  </span>
  <span aria-hidden="true">
    {#if ending === 'playing'}
      <i></i>
    {:else if ending === 'coming'}
      <small>{t.roundShort(round)}</small>
    {:else}
      <b>{ending === 'void' ? '–' : fixture.points[own]}</b>
      <small>{isForfeit ? t.forfeitShort : score}</small>
    {/if}
  </span>
</div>

<style>
  div {
    display: grid;
    place-items: center;
    min-width: 2.75rem;
    min-height: 2.4rem;
    margin-block: 2px;
    padding-inline: 0.15rem;
    border: 1px solid transparent;
    border-radius: 0.5rem;
    line-height: 1.1;
  }
  small {
    display: block;
    font-size: 0.68rem;
    white-space: nowrap;
  }
  .won {
    background: #17603f;
    color: #fff;
  }
  .lost {
    background: var(--sunken);
  }
  .missed,
  .void {
    border: 1px dashed var(--edge);
  }
  .coming,
  .missed,
  .void {
    color: var(--muted);
  }
  .playing {
    border-color: var(--good);
  }
  i {
    display: block;
    border: 0.3rem solid var(--good);
    border-radius: 50%;
  }
</style>
