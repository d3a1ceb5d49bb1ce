<script lang="ts">
  import { Remote } from '../../app/remote.svelte';
  import { settings } from '../../app/settings.svelte';
  import { formatMoment } from '../../i18n/formats';
  import Loaded from '../../ui/Loaded.svelte';
  import Panel from '../../ui/Panel.svelte';
  import { decideFlag, fetchFlag } from '../api/moderation';
  import { inWords } from '../describe';
  import { text as shared } from '../text';
  import Deed from '../ui/Deed.svelte';
  import Heading from '../ui/Heading.svelte';
  import LongText from '../ui/LongText.svelte';
  import MissingNames from '../ui/MissingNames.svelte';
  import PlayerLink from '../ui/PlayerLink.svelte';
  import TextArea from '../ui/TextArea.svelte';
  import Evidence from './Evidence.svelte';
  import { text } from './text';

  const t = $derived(text());
  const { id }: { id: string } = $props();
  const flag = new Remote(() => fetchFlag(id));
  let note = $state('');
</script>

<Heading title={flag.value ? inWords(flag.value.kind, t.kinds) : t.flag} note="{t.flag} {id}">
  {#if flag.value?.status === 'open'}
    {#each ['confirmed', 'dismissed'] as const as decision (decision)}
      <Deed {...t.deeds[decision]} submit={() => decideFlag(id, decision, note)} after={flag.set}>
        <p>{t.onlyRecords}</p>
        <TextArea
          label={shared().note}
          name="note"
          help={shared().forTrail}
          required={false}
          bind:value={note}
        />
      </Deed>
    {/each}
  {/if}
</Heading>

<Loaded from={flag}>
  {#snippet children(value)}
    <Panel>
      <MissingNames people={value.accounts} />
      <dl class="facts">
        <dt>{t.accounts}</dt>
        <dd class="bar">
          {#each value.accounts as person (person.account_id)}<PlayerLink {person} />{/each}
        </dd>
        <dt>{t.raised}</dt>
        <dd>{formatMoment(value.raised_at_ms)}</dd>
        <dt>{t.status}</dt>
        <dd>
          {value.decided_by
            ? `${t.by(t.statuses[value.status], value.decided_by)}, ${formatMoment(value.updated_at_ms)}`
            : t.statuses[value.status]}
          {#if value.note}<LongText label={shared().note} text={value.note} />{/if}
        </dd>
      </dl>
    </Panel>
    <Panel title={t.evidence}>
      <Evidence
        value={(settings.language === 'tr' && value.evidence_tr) || value.evidence}
        accounts={value.accounts}
      />
    </Panel>
  {/snippet}
</Loaded>
