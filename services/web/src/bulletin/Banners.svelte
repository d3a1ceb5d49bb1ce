<!-- Maintenance and the announcements, above every page that has the frame. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { session } from '../account/session.svelte';
  import type { Bulletin } from '../api/schema';
  import { visibility } from '../app/visibility.svelte';
  import { formatMoment } from '../i18n/formats';
  import { words } from '../i18n/words';
  import { line } from '../line/line';
  import { View } from '../line/view.svelte';
  import Icon from '../ui/Icon.svelte';
  import Folded from './Folded.svelte';
  import { remember, remembered } from './last-maintenance';
  import { closed, maintenanceId, seen } from './marks.svelte';
  import { text, wordsOf } from './text';
  import { visit } from './visiting';

  const t = $derived(text());
  const hasLine = $derived(!!session.token && !session.ban);
  const view = $derived(hasLine ? line.view('bulletin') : new View('bulletin', null));
  // The last value stays while signing in or out changes its source.
  let bulletin = $state.raw<Bulletin>();
  const maintenance = $derived(
    bulletin ? bulletin.maintenance : view.problem ? remembered() : null,
  );
  const announcements = $derived(
    bulletin?.announcements.filter((one) => !closed.has(one.announcement_id)) ?? [],
  );

  function close(id: string) {
    closed.add(id);
    document.querySelector('main')?.focus({ preventScroll: true });
  }

  $effect(() => {
    const source = view;
    return untrack(() => (hasLine ? line.use(source) : visit(source)));
  });
  $effect(() => {
    const told = view.value as Bulletin | undefined;
    if (!told) return;
    bulletin = told;
    remember(told.maintenance);
  });
  $effect(() => {
    const ids = announcements.map((one) => one.announcement_id);
    if (maintenance) ids.push(maintenanceId(maintenance));
    if (visibility.isShown) untrack(() => ids.forEach((id) => seen.has(id) || seen.add(id)));
  });
</script>

<div aria-live="polite">
  {#if maintenance}
    <section class="panel maintenance" aria-label={t.maintenance}>
      <Icon name="warning" />
      <p>
        <strong>{t.maintenance}</strong>
        {#if wordsOf(maintenance)}<span class="written">{wordsOf(maintenance)}</span>{/if}
        <span class="muted">
          {t.whatStops}
          {#if maintenance.until_ms}{t.expectedEnd(formatMoment(maintenance.until_ms))}{/if}
        </span>
      </p>
    </section>
  {/if}
  {#each announcements as one (one.announcement_id)}
    <section class="panel" aria-label="{t.announcement}: {formatMoment(one.at_ms)}">
      <Icon name="sound" />
      <Folded whole={wordsOf(one)} />
      <button
        class="button quiet square"
        aria-label="{words().close}: {t.announcement}"
        onclick={() => close(one.announcement_id)}
      >
        <Icon name="close" />
      </button>
    </section>
  {/each}
</div>

<style>
  section {
    display: flex;
    align-items: start;
    gap: 0.6rem;
    margin-bottom: 0.6rem;
    padding: 0.65rem 0.8rem;
    border-left: 5px solid var(--brass);
    color: var(--accent);
  }
  .maintenance {
    border-left-color: var(--warning);
    color: var(--warning);
  }
  p {
    display: grid;
    flex: 1;
    min-width: 0;
    color: var(--ink);
    line-height: 1.35;
    overflow-wrap: anywhere;
  }
  .written {
    white-space: pre-line;
  }
  .muted {
    font-size: 0.9rem;
  }
  button {
    margin: -0.65rem -0.7rem -0.65rem 0;
  }
</style>
