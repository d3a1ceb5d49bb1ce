<!-- The players with their results and refunds, and the voiding of the match. -->
<script lang="ts">
  import { formatNumber } from '../../i18n/bilingual';
  import { words } from '../../i18n/words';
  import Field from '../../ui/Field.svelte';
  import Panel from '../../ui/Panel.svelte';
  import Toggle from '../../ui/Toggle.svelte';
  import { refund, voidMatch } from '../api/cases';
  import type { Case, Refund } from '../../api/schema';
  import { isDeleted, nameOf, resultOf } from '../describe';
  import { text as shared } from '../text';
  import { countIn } from '../typed';
  import Deed from '../ui/Deed.svelte';
  import LongText from '../ui/LongText.svelte';
  import PlayerLink from '../ui/PlayerLink.svelte';
  import TextArea from '../ui/TextArea.svelte';
  import { text } from './text';

  const t = $derived(text());
  interface Props {
    file: Case;
    isPlayedOut: boolean;
    reload: () => Promise<void>;
  }

  const { file, isPlayedOut, reload }: Props = $props();
  const { match, refunds, voiding } = $derived(file);
  const isRefundable = $derived(isPlayedOut && match.stake && !voiding);
  let amount = $state('');
  let reason = $state('');
  let despiteRefunds = $state(false);

  const outcomeOf = ({ repeated, paid, staff }: Refund) =>
    repeated ? t.refundRepeated(staff) : paid ? t.refundPaid : t.refundPromised;
</script>

<Panel title={t.remedies}>
  {#each match.seats as person, seat (seat)}
    {const given = $derived(refunds.find((one) => one.account_id === person.account_id))}
    <div class="bar">
      <p>
        <PlayerLink {person} /><br />
        <span class="muted">
          {[t.seat(seat), resultOf(match, seat)].filter(Boolean).join(' · ')}
        </span>
      </p>
      <div class="end">
        {#if given}
          <strong>{(given.paid ? t.refunded : t.onTheirWay)(words().chips(given.amount))}</strong>
        {:else if isRefundable && isDeleted(person)}
          <span class="muted">{t.deleted}</span>
        {:else if isRefundable && person.account_id}
          <Deed
            opener={t.refund}
            label={t.refundOf(nameOf(person))}
            title={t.refundOf(nameOf(person))}
            action={t.payRefund}
            done={outcomeOf}
            reset={() => (amount = `${match.stake}`)}
            submit={() =>
              refund(match.table_id, person.account_id, countIn(amount, shared().chips))}
            after={reload}
          >
            <p>{t.refundMeans}</p>
            <Field
              label={shared().chips}
              name="amount"
              help={t.refundLimit(formatNumber(match.stake), formatNumber(2 * match.stake))}
              inputmode="numeric"
              bind:value={amount}
            />
          </Deed>
        {/if}
      </div>
    </div>
  {/each}
  {#if voiding}
    <div class="problem">
      <LongText label={shared().reason} text={t.voidedBy(voiding.staff, voiding.reason)} />
    </div>
  {:else if isPlayedOut}
    {#if !match.stake}<p class="muted">{t.nothingStaked}</p>{/if}
    <Deed
      opener={t.void}
      title={t.void}
      action={t.voidForGood}
      done={t.voided}
      submit={() => voidMatch(match.table_id, reason, despiteRefunds)}
      after={reload}
    >
      <p>{t.voidMeans} <strong>{shared().final}</strong></p>
      <TextArea
        label={shared().reason}
        name="reason"
        help={shared().forTrail}
        bind:value={reason}
      />
      {#if refunds.length}
        <Toggle required bind:checked={despiteRefunds}>
          {t.despiteRefunds}
        </Toggle>
      {/if}
    </Deed>
  {:else}
    <p class="muted">
      {match.outcome ? t.neverDealt : t.notYet}
    </p>
  {/if}
</Panel>
