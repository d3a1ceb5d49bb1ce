<!-- Who played a shared match, and how it ended. -->
<script lang="ts">
  import { session } from '../account/session.svelte';
  import type { SharedMatch } from '../api/schema';
  import PlayerName from '../players/PlayerName.svelte';
  import Breakable from '../ui/Breakable.svelte';
  import Portrait from '../ui/Portrait.svelte';
  import { nameAt, sidesOf } from './shared-match';
  import { text } from './text';

  const { match }: { match: SharedMatch } = $props();
</script>

<div>
  {#each sidesOf(match) as { total, isAhead, players }, side (side)}
    <div class="side">
      <div class="players">
        {#each players as { name, frame, avatar, left, seat } (seat)}
          <p class="player">
            <Portrait name={nameAt(match, seat)} {frame} {avatar} />
            <span>
              <strong>
                {#if name && session.token}
                  <PlayerName {name} />
                {:else}
                  <Breakable name={nameAt(match, seat)} />
                {/if}
              </strong>
              {#if left}<span class="muted">{text().left}</span>{/if}
            </span>
          </p>
        {/each}
      </div>
      <p class={['total', { isAhead }]}>{total}</p>
    </div>
  {/each}
</div>

<style>
  .side,
  .player {
    display: flex;
    align-items: center;
    gap: 0.75rem;
  }
  .side {
    justify-content: space-between;
    padding-block: 0.6rem;
  }
  .side + .side {
    border-top: 1px solid var(--line);
  }
  .players {
    display: grid;
    gap: 0.5rem;
    --portrait: 2.75rem;
  }
  .player > span:last-child {
    display: grid;
    line-height: 1.25;
    overflow-wrap: anywhere;
  }
  strong {
    font-size: 1.1rem;
  }
  .total {
    font: 700 2.8rem/1.1 var(--display);
  }
  .isAhead {
    color: var(--brass);
  }
</style>
