<!-- The players with their results and refunds, and the voiding of the match. -->
<script lang="ts">
  import { formatNumber } from '../../i18n/bilingual';
  import { words } from '../../i18n/words';
  import Field from '../../ui/Field.svelte';
  import Panel from '../../ui/Panel.svelte';
  import Toggle from '../../ui/Toggle.svelte';
  import { refund, voidMatch } from '../api/cases';
  import type { Case } from '../../api/schema';
  import { nameOf, resultOf } from '../describe';
  import { countIn } from '../typed';
  import Deed from '../ui/Deed.svelte';
  import PlayerLink from '../ui/PlayerLink.svelte';
  import TextArea from '../ui/TextArea.svelte';

  interface Props {
    file: Case;
    isPlayedOut: boolean;
    reload: () => Promise<void>;
  }

  const { file, isPlayedOut, reload }: Props = $props();
  const { match, refunds, voiding } = $derived(file);
  let amount = $state('');
  let reason = $state('');
  let despiteRefunds = $state(false);
</script>

<Panel title="Refund or void">
  {#each match.seats as person, seat (seat)}
    {const given = $derived(refunds.find((one) => one.account_id === person.account_id))}
    <div class="bar">
      <p>
        <PlayerLink {person} /><br />
        <span class="muted">
          {[`Seat ${seat}`, resultOf(match, seat)].filter(Boolean).join(' · ')}
        </span>
      </p>
      <div class="end">
        {#if given}
          <strong>{words().chips(given.amount)} {given.paid ? 'refunded' : 'on their way'}</strong>
        {:else if isPlayedOut && match.stake && person.account_id && !voiding}
          <Deed
            opener="Refund"
            label="Refund {nameOf(person)}"
            title="Refund {nameOf(person)}"
            action="Pay the refund"
            done="The refund is made."
            reset={() => (amount = `${match.stake}`)}
            submit={() => refund(match.table_id, person.account_id, countIn(amount, 'Chips'))}
            after={reload}
          >
            <p>The house pays, once for this match. The result stands, and nobody loses chips.</p>
            <Field
              label="Chips"
              help="The stake was {formatNumber(match.stake)}. At most {formatNumber(
                2 * match.stake,
              )}."
              inputmode="numeric"
              bind:value={amount}
            />
          </Deed>
        {/if}
      </div>
    </div>
  {/each}
  {#if voiding}
    <p class="problem quoted">Voided by {voiding.staff}: {voiding.reason}</p>
  {:else if isPlayedOut}
    {#if !match.stake}<p class="muted">Nothing was staked, so there is nothing to refund.</p>{/if}
    <Deed
      opener="Void the match"
      title="Void the match"
      action="Void it for good"
      done="The match is voided."
      submit={() => voidMatch(match.table_id, reason, despiteRefunds)}
      after={reload}
    >
      <p>
        Every stake goes back, and the match leaves the standings. Winnings are taken back as far as
        they are unspent; the house writes off the rest. <strong>It cannot be undone.</strong>
      </p>
      <TextArea
        label="Reason"
        help="For the audit trail. Leave players’ names out."
        bind:value={reason}
      />
      {#if refunds.length}
        <Toggle required bind:checked={despiteRefunds}>
          A refunded player keeps the refund as well as the stake
        </Toggle>
      {/if}
    </Deed>
  {:else}
    <p class="muted">
      {match.outcome
        ? 'The table is void, so any stake has gone back by itself.'
        : 'Possible once the match is over.'}
    </p>
  {/if}
</Panel>
