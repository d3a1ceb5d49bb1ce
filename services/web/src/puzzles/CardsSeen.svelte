<!-- Every card that the seat had seen in this hand, since a puzzle's solver did not watch them fall. -->
<script lang="ts">
  import CardChip from '../cards/CardChip.svelte';
  import { follow } from '../rules/history';
  import { RULE_SETS } from '../rules/rulesets';
  import type { View } from '../rules/views';
  import { nameOf } from '../table/seats';
  import type { SeatState } from '../table/state';
  import { text as tableText } from '../table/text';
  import { text } from './text';

  const { view, table }: { view: View; table: SeatState } = $props();
  const turns = $derived(follow(view).turns);
  const groups = $derived(
    [
      { label: text().faceUp, cards: [view.face_up] },
      { label: tableText().turnedJack[RULE_SETS[view.rules].turnedJack], cards: view.turned_jacks },
      { label: tableText().faceDown, cards: view.face_down },
      ...table.seats.map((_, seat) => ({
        label: nameOf(table, seat),
        cards: turns.filter((turn) => turn.seat === seat).map((turn) => turn.card),
      })),
    ].filter(({ cards }) => cards.length),
  );
</script>

<dl>
  {#each groups as { label, cards }, at (at)}
    <dt class="muted">{label}</dt>
    <dd>
      {#each cards as card, place (place)}<CardChip {card} />{/each}
    </dd>
  {/each}
</dl>

<style>
  dt {
    font-size: 0.85rem;
  }
  dd {
    display: flex;
    flex-wrap: wrap;
    gap: 0.3rem;
    margin: 0.15rem 0 0.6rem;
  }
</style>
