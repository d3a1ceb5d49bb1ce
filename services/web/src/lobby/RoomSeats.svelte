<script lang="ts">
  import type { Room } from '../api/schema';
  import { words } from '../i18n/words';
  import PlayerName from '../players/PlayerName.svelte';
  import { sideOf } from '../rules/hand';
  import Action from '../ui/Action.svelte';
  import Badge from '../ui/Badge.svelte';
  import Icon from '../ui/Icon.svelte';
  import SendAway from './people/SendAway.svelte';
  import { text } from './text';

  interface Props {
    room: Room;
    onsit: (seat: number) => Promise<unknown>;
    onswap: (seats: [number, number]) => Promise<unknown>;
    onfree: (seat: number) => Promise<unknown>;
  }

  const { room, onsit, onswap, onfree }: Props = $props();
  const t = $derived(text());
  const inTeams = $derived(room.players === 4);
  const isHost = $derived(room.seat === room.host_seat);
</script>

<ul class="felt" aria-live="polite">
  {#each room.seats as occupant, seat (seat)}
    {const notes = $derived([
      inTeams && t.team(sideOf(seat)),
      seat === room.seat && words().you,
      seat === room.host_seat && t.host,
    ])}
    {const name = $derived(occupant?.name ?? words().formerPlayer)}
    {const isAway = $derived(occupant?.away && seat !== room.seat)}
    <li class={{ empty: !occupant }}>
      <p>
        <strong>
          {#if occupant?.name}<PlayerName {name} inPlace />{:else}{occupant ? name : t.empty}{/if}
        </strong>
        <span class="muted">{notes.filter(Boolean).join(' · ')}</span>
        {#if isAway}<Badge tone="brass">{t.away}</Badge>{/if}
      </p>
      {#if isHost && room.open_to_all && occupant && seat !== room.seat && !isAway}
        <!-- The question must not pass to whoever takes the seat next. -->
        {#key name}<SendAway {name} send={() => onfree(seat)} />{/key}
      {/if}
      {#if !occupant}
        <Action run={() => onsit(seat)}>{t.sitHere}</Action>
      {:else if isHost && isAway}
        <Action label="{t.freeSeat}: {name}" run={() => onfree(seat)}>{t.freeSeat}</Action>
      {:else if isHost && inTeams}
        <Action
          kind="square"
          label={t.changeTeam(name)}
          run={() => onswap([seat, (seat + 1) % room.players])}
        >
          <Icon name="swap" />
        </Action>
      {/if}
    </li>
  {/each}
</ul>

<style>
  ul {
    display: grid;
    gap: 0.5rem;
    padding: 0.75rem;
    border: 4px solid #5a3620;
    border-radius: 1.1rem;
    list-style: none;
  }
  li {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: space-between;
    gap: 0.3rem 0.5rem;
    min-height: 3.75rem;
    padding: 0.4rem 0.6rem;
    border-radius: 0.75rem;
    background: var(--cloth-sunken);
  }
  p {
    display: grid;
    margin-right: auto;
    line-height: 1.3;
    overflow-wrap: anywhere;
  }
  li :global(.button) {
    padding-inline: 0.5rem;
  }
  .empty {
    border: 1px dashed var(--edge);
    background: none;
  }
</style>
