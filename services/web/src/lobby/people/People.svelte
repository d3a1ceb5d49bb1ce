<!-- Who is here, and the seats that are free beside them. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { session } from '../../account/session.svelte';
  import type { Lobby, OpenRooms } from '../../api/schema';
  import { visibility } from '../../app/visibility.svelte';
  import { visit } from '../../bulletin/visiting';
  import { formatNumber } from '../../i18n/bilingual';
  import { line } from '../../line/line';
  import { Live } from '../../line/live.svelte';
  import { View } from '../../line/view.svelte';
  import Action from '../../ui/Action.svelte';
  import Figures from '../../ui/Figures.svelte';
  import Icon from '../../ui/Icon.svelte';
  import WaitForPeople from '../../waiting/WaitForPeople.svelte';
  import FreeSeats from './FreeSeats.svelte';
  import { hostOpenRoom } from './joining';
  import { text } from './text';

  const COUNTS = ['online', 'playing', 'waiting'] as const;

  const t = $derived(text());
  const hasLine = $derived(!!session.token && !session.ban);
  // A hidden tab is sent nothing.
  const counts = $derived(
    visibility.isShown && (hasLine ? line.view('lobby') : new View('lobby', null)),
  );
  const listed = $derived(visibility.isShown && hasLine && line.view('open_rooms'));
  const where = new Live('queue');

  // Figures that may be old are not shown.
  const current = (view: View | false) => (view && !view.problem ? view.value : undefined);
  const lobby = $derived(current(counts) as Lobby | undefined);
  const rooms = $derived((current(listed) as OpenRooms | undefined)?.rooms ?? []);
  const queues = $derived(lobby?.queues ?? []);
  const unseenRooms = $derived((!session.token && lobby?.open_rooms) || 0);
  const isOutOfReach = $derived(counts && !!counts.problem);

  $effect(() => {
    const view = counts;
    if (view) return untrack(() => (hasLine ? line.use(view) : visit(view)));
  });
  $effect(() => {
    const view = listed;
    if (view) return untrack(() => line.use(view));
  });
</script>

<section class="panel" aria-labelledby="people-here">
  <div class="counts stack">
    <h2 id="people-here"><span class={{ lit: lobby }}></span>{t.title}</h2>
    <Figures figures={COUNTS.map((of) => [t.counts[of], lobby ? formatNumber(lobby[of]) : '–'])} />
    <p class="muted">{t.peopleOnly}</p>
  </div>
  <div class="seats stack">
    <h3 class="unseen">{t.freeSeats}</h3>
    {#if queues.length || rooms.length || unseenRooms}
      <FreeSeats {queues} {rooms} {unseenRooms} where={where.value} />
    {:else}
      <p class="nobody muted">
        <Icon name={isOutOfReach ? 'offline' : 'tea'} />
        {#if isOutOfReach}{t.outOfReach}{:else if lobby}{t.nobodyWaits}{/if}
      </p>
    {/if}
    {#if !queues.length && !where.value?.ticket}<WaitForPeople />{/if}
  </div>
  <div class="host">
    <Action run={hostOpenRoom}><Icon name="people" />{t.host}</Action>
    <p class="muted">{t.hostNote}</p>
  </div>
</section>

<style>
  section {
    display: grid;
    grid-template: 'counts' 'seats' 'host' / minmax(0, 1fr);
    gap: 0.875rem 2rem;
  }
  .counts {
    grid-area: counts;
    gap: 0.5rem;
    font-variant-numeric: tabular-nums;
  }
  h2 {
    display: flex;
    align-items: center;
    gap: 0.6rem;
  }
  h2 span {
    flex: none;
    width: 0.6rem;
    height: 0.6rem;
    border-radius: 50%;
    background: var(--line);
  }
  h2 .lit {
    background: var(--good);
    box-shadow: 0 0 0 0.22rem color-mix(in srgb, var(--good) 22%, transparent);
  }
  .seats {
    grid-area: seats;
  }
  .nobody {
    display: flex;
    flex: 1;
    align-items: center;
    gap: 0.75rem;
    min-height: 5.25rem;
    padding: 0.6rem 0.9rem;
    border: 1px dashed var(--edge);
    border-radius: 0.75rem;
  }
  .nobody :global(svg) {
    font-size: 1.3rem;
  }
  .host {
    display: grid;
    grid-area: host;
    align-content: start;
    gap: 0.35rem;
  }
  @media (min-width: 48rem) {
    section {
      grid-template: 'counts seats' auto 'host seats' 1fr / minmax(0, 2fr) minmax(0, 3fr);
    }
    .nobody {
      flex-direction: column;
      justify-content: center;
      text-align: center;
    }
  }
</style>
