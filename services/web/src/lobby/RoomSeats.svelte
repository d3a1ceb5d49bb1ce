<script lang="ts">
  import type { Room } from '../api/schema';
  import { words } from '../i18n/words';
  import { sideOf } from '../rules/hand';
  import Icon from '../ui/Icon.svelte';
  import { text } from './text';

  interface Props {
    room: Room;
    onsit: (seat: number) => void;
    onswap: (seats: [number, number]) => void;
  }

  const { room, onsit, onswap }: Props = $props();
  const t = $derived(text());
  const inTeams = $derived(room.players === 4);
</script>

<ul class="felt" aria-live="polite">
  {#each room.seats as occupant, seat (seat)}
    {const notes = $derived([
      inTeams && t.team(sideOf(seat)),
      seat === room.seat && words().you,
      seat === room.host_seat && t.host,
    ])}
    {const name = $derived(occupant?.name ?? words().formerPlayer)}
    <li class={{ empty: !occupant }}>
      <strong>{occupant ? name : t.empty}</strong>
      <span class="muted">{notes.filter(Boolean).join(' · ')}</span>
      {#if !occupant}
        <button class="button" onclick={() => onsit(seat)}>{t.sitHere}</button>
      {:else if inTeams && room.seat === room.host_seat}
        <button
          class="button square"
          aria-label={t.changeTeam(name)}
          onclick={() => onswap([seat, (seat + 1) % room.players])}
        >
          <Icon name="swap" />
        </button>
      {/if}
    </li>
  {/each}
</ul>

<style>
  ul {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 0.5rem;
    padding: 0.75rem;
    border: 4px solid #5a3620;
    border-radius: 1.1rem;
    list-style: none;
  }
  li {
    display: grid;
    place-content: center;
    justify-items: center;
    gap: 0.2rem;
    min-height: 6rem;
    padding: 0.5rem;
    border-radius: 0.75rem;
    background: #0b2f25;
    text-align: center;
    overflow-wrap: anywhere;
  }
  .button {
    padding-inline: 0.5rem;
  }
  .empty {
    border: 1px dashed var(--edge);
    background: none;
  }
</style>
