<script lang="ts">
  import { Remote } from '../../app/remote.svelte';
  import { formatMoment } from '../../i18n/formats';
  import Loaded from '../../ui/Loaded.svelte';
  import Panel from '../../ui/Panel.svelte';
  import { decideFlag, fetchFlag } from '../api/moderation';
  import { inWords } from '../describe';
  import Deed from '../ui/Deed.svelte';
  import Heading from '../ui/Heading.svelte';
  import MissingNames from '../ui/MissingNames.svelte';
  import PlayerLink from '../ui/PlayerLink.svelte';
  import TextArea from '../ui/TextArea.svelte';
  import Evidence from './Evidence.svelte';

  const { id }: { id: string } = $props();
  const DECISIONS = { Confirm: 'confirmed', Dismiss: 'dismissed' } as const;
  const flag = new Remote(() => fetchFlag(id));
  let note = $state('');
</script>

<Heading title={inWords(flag.value?.kind ?? 'flag')} note="Flag {id}">
  {#if flag.value?.status === 'open'}
    {#each Object.entries(DECISIONS) as [verb, decision] (verb)}
      <Deed
        opener={verb}
        title="{verb} the flag"
        action="{verb} it"
        done="The flag is {decision}."
        submit={() => decideFlag(id, decision, note).then(flag.set)}
      >
        <p>This only records your judgement. Ban from a player’s page, and void from a match’s.</p>
        <TextArea
          label="Note"
          help="For the audit trail. Leave players’ names out."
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
        <dt>Accounts</dt>
        <dd class="bar">
          {#each value.accounts as person (person.account_id)}<PlayerLink {person} />{/each}
        </dd>
        <dt>Raised</dt>
        <dd>{formatMoment(value.raised_at_ms)}</dd>
        <dt>Status</dt>
        <dd>
          {inWords(value.status)}{value.decided_by
            ? ` by ${value.decided_by}, ${formatMoment(value.updated_at_ms)}`
            : ''}
          {#if value.note}<p class="quoted">{value.note}</p>{/if}
        </dd>
      </dl>
    </Panel>
    <Panel title="Evidence"><Evidence value={value.evidence} accounts={value.accounts} /></Panel>
  {/snippet}
</Loaded>
