<!-- A board's row: the place and the name, and then the board's own cells. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { BoardRow } from '../api/schema';
  import { formatNumber } from '../i18n/bilingual';
  import { words } from '../i18n/words';
  import PlayerName from '../players/PlayerName.svelte';
  import Icon from '../ui/Icon.svelte';
  import { text } from './text';

  interface Props {
    /** Null for a player who has none; absent on a board that has none. */
    place?: number | null;
    name: string | null;
    me: boolean;
    /** Stands under the name, since on a phone another column would leave that no room. */
    note?: string;
    move?: BoardRow['move'];
    children?: Snippet;
  }

  const { place, name, me, note, move, children }: Props = $props();
  const MEDALS = ['gold', 'silver', 'bronze'];
</script>

<tr class={{ me }}>
  {#if place !== undefined}
    <td>
      <span class="place">
        <span class={['number', place && MEDALS[place - 1]]}>
          {place ? formatNumber(place) : '–'}
        </span>
        {#if move && move !== 'stay'}
          <span class={move}>
            <Icon name={move} /><span class="unseen">{text().wouldMove[move]}</span>
          </span>
        {/if}
      </span>
    </td>
  {/if}
  <th scope="row" class="name">
    {#if name}<PlayerName {name} />{:else}{words().formerPlayer}{/if}
    {#if me}<span class="unseen">({words().you})</span>{/if}
    {#if note}<small class="muted">{note}</small>{/if}
  </th>
  {@render children?.()}
</tr>

<style>
  small {
    display: block;
    font-size: 0.8rem;
    font-weight: 400;
  }
  @media (max-width: 24rem) {
    .name {
      font-size: 0.875rem;
    }
  }
  .place,
  .up,
  .down {
    display: flex;
    align-items: center;
    gap: 0.15rem;
  }
  .number {
    min-width: 1.6rem;
    border-radius: 1rem;
    font-size: 0.9rem;
    font-weight: 700;
    line-height: 1.6rem;
    text-align: center;
  }
  .gold,
  .silver,
  .bronze {
    background: #eec06a;
    box-shadow: inset 0 0 0 1.5px #0003;
    color: #2b1b12;
  }
  .silver {
    background: #d5d9de;
  }
  .bronze {
    background: #e2a778;
  }
  .up {
    color: var(--good);
  }
  .down {
    color: var(--accent);
  }
</style>
