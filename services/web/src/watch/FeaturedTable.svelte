<!-- A small table, with its two sides facing each other across a pile. -->
<script lang="ts">
  import type { TableToWatch } from '../api/schema';
  import CardFace from '../cards/CardFace.svelte';
  import { describeSetup, words } from '../i18n/words';
  import PlayerName from '../players/PlayerName.svelte';
  import Portrait from '../ui/Portrait.svelte';
  import { text } from './text';
  import WatchLink from './WatchLink.svelte';

  const { table }: { table: TableToWatch } = $props();
  const t = $derived(text());
  const w = $derived(words());
  const sides = $derived(
    [0, 1].map((side) =>
      table.seats
        .filter((_, seat) => seat % 2 === side)
        .map((one) => ({ ...one, name: one.name ?? w.formerPlayer })),
    ),
  );
  const [one, other] = $derived(sides.map((side) => side.map(({ name }) => name).join(' & ')));
  const setup = $derived(
    [table.lounge && w.lounges[table.lounge], describeSetup(table)].filter(Boolean).join(' · '),
  );
</script>

<div class="felt">
  <div class="sides">
    {#each sides as side, at (at)}
      {#if at}
        <div class="pile">
          <CardFace silent /><CardFace silent /><span class="unseen">{t.against}</span>
        </div>
      {/if}
      <div class="side">
        <div class="faces">
          {#each side as { name, frame, avatar = null }, place (place)}
            <Portrait {name} {frame} {avatar} />
          {/each}
        </div>
        {#each side as { name }, place (place)}<b><PlayerName {name}>{name}</PlayerName></b>{/each}
      </div>
    {/each}
  </div>
  <div class="foot">
    <p><strong>{t.featured}</strong><span class="muted">{setup}</span></p>
    <WatchLink tableId={table.table_id} label={t.versus(one!, other!)} primary />
  </div>
</div>

<style>
  .felt {
    --portrait: clamp(2.2rem, 11vw, 3.2rem);
    display: grid;
    gap: 0.7rem;
    padding: 0.9rem 0.8rem 0.7rem;
    border: 4px solid #5a3620;
    border-radius: 1.1rem;
    box-shadow:
      inset 0 0 0 1px #eec06a66,
      inset 0 0 30px #0005;
  }
  .sides {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto minmax(0, 1fr);
    align-items: center;
    gap: 0.5rem;
  }
  .side {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    text-align: center;
  }
  .faces {
    display: flex;
    justify-content: center;
    gap: 0.3rem;
    margin-bottom: 0.2rem;
  }
  b :global(a) {
    display: block;
    overflow: hidden;
    font-size: 0.85rem;
    line-height: 1.5rem;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .pile {
    --card: 2.1rem;
    position: relative;
    display: grid;
    padding-inline: 0.4rem;
  }
  .pile :global(img) {
    grid-area: 1 / 1;
    rotate: -14deg;
    translate: -15%;
  }
  .pile :global(img + img) {
    rotate: 12deg;
    translate: 15%;
  }
  .foot {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 0.5rem;
    padding-top: 0.6rem;
    border-top: 1px solid #ffffff29;
  }
  .foot p {
    display: grid;
    line-height: 1.25;
  }
</style>
