<script lang="ts">
  import { Remote } from '../../app/remote.svelte';
  import { formatNumber } from '../../i18n/bilingual';
  import { formatMoment } from '../../i18n/formats';
  import Action from '../../ui/Action.svelte';
  import Figures from '../../ui/Figures.svelte';
  import Loaded from '../../ui/Loaded.svelte';
  import Panel from '../../ui/Panel.svelte';
  import { beginMaintenance, endMaintenance, fetchMaintenance } from '../api/announcements';
  import { text as consoleText } from '../text';
  import Deed from '../ui/Deed.svelte';
  import { text } from './text';
  import Texts from './Texts.svelte';
  import { orderFrom, typedFrom } from './wording';
  import WordingFields from './WordingFields.svelte';

  const COUNT_MS = 10_000;
  const t = $derived(text());
  const status = new Remote(fetchMaintenance, {
    everyMs: ({ maintenance, running_matches }) => !!maintenance && running_matches > 0 && COUNT_MS,
  });
  let typed = $state(typedFrom());
</script>

<!-- For an order given from a terminal. Asking all the time would fill the trail. -->
<svelte:window onfocus={status.reload} />

<Panel title={t.maintenance}>
  <Loaded from={status}>
    {#snippet children({ maintenance, running_matches, seated_players, open_practices })}
      <p role="status">
        <strong>{maintenance ? t.on(formatMoment(maintenance.since_ms)) : t.off}</strong>
        {#if maintenance?.until_ms}{t.expectedAt(formatMoment(maintenance.until_ms))}{/if}
        {#if maintenance && !running_matches}{t.drained}{/if}
      </p>
      {#if maintenance}<div><Texts written={maintenance} /></div>{/if}
      <Figures
        figures={[
          [t.running, formatNumber(running_matches)],
          [t.seated, formatNumber(seated_players)],
          [t.practices, formatNumber(open_practices)],
        ]}
      />
      <div class="bar">
        <Deed
          opener={maintenance ? t.change : t.begin}
          title={maintenance ? t.change : t.begin}
          action={maintenance ? t.save : t.begin}
          done={maintenance ? t.changed : t.begun}
          reset={() => (typed = typedFrom(maintenance))}
          submit={async () => status.set(await beginMaintenance(orderFrom(typed)))}
        >
          {#if !maintenance}<p>{t.whatItDoes}</p>{/if}
          <WordingFields bind:typed endLabel={t.expectedEnd} endHelp={t.expectedEndHelp} />
        </Deed>
        {#if maintenance}
          <Deed
            opener={t.end}
            kind="primary"
            title={t.end}
            action={t.end}
            done={t.ended}
            submit={endMaintenance}
            after={status.reload}
          >
            <p>{t.whatEndingDoes}</p>
          </Deed>
        {/if}
        <Action kind="quiet" run={status.reload}>{consoleText().refresh}</Action>
      </div>
    {/snippet}
  </Loaded>
</Panel>
