<!-- Where the player stands in a tournament, and the one thing to do next. -->
<script lang="ts">
  import { admission } from '../account/admission.svelte';
  import * as api from '../api/tournaments';
  import type { EntryChoice, Tournament } from '../api/schema';
  import { settings } from '../app/settings.svelte';
  import { formatMoment, formatPlace } from '../i18n/formats';
  import { words } from '../i18n/words';
  import { quickPlay } from '../lobby/seating';
  import PushOffer from '../push/PushOffer.svelte';
  import Action from '../ui/Action.svelte';
  import Confirm from '../ui/Confirm.svelte';
  import Partner from './Partner.svelte';
  import { entryNews } from './round-robin/describe';
  import Retire from './round-robin/Retire.svelte';
  import { text } from './text';

  interface Props {
    tournament: Tournament;
    /** From a partner's link. */
    pairCode?: string;
    changed: (tournament: Tournament) => void;
  }

  const { tournament, pairCode, changed }: Props = $props();
  const t = $derived(text());
  const { tournament_id: id, terms, status, entry, cancel_reason } = $derived(tournament);
  const hasDraw = $derived(terms.format !== 'points');
  const isAhead = $derived(status === 'upcoming' || status === 'check_in');
  const isOpen = $derived(isAhead || (status === 'running' && !hasDraw));
  const seeksPartner = $derived(isAhead && hasDraw && terms.players === 4 && !entry?.partner);
  const partner = $derived(entry?.partner && (entry.partner.name ?? words().formerPlayer));
  let withdrawing = $state(false);
  const withdraw = () => api.withdraw(id).then(changed);

  const news = $derived.by(() => {
    if (cancel_reason) return t.cancelled[cancel_reason];
    if (!entry) return isOpen ? t.free : t.closed;
    if (entry.place && status === 'finished')
      return `${t.youCame(formatPlace(entry.place))} ${entry.prize ? t.youWon(words().chips(entry.prize)) : ''}`;
    if (!hasDraw) return isOpen ? t.counting[isAhead ? 'soon' : 'now'] : t.entries.finished;
    if (entry.paused) return t.paused;
    const ofRoundRobin = terms.format === 'round_robin' && entryNews(tournament, entry);
    if (ofRoundRobin) return ofRoundRobin;
    if (entry.roll_call) return t.rollCall;
    if (entry.replaced) return t.replaced;
    if (entry.out_by === 'no_show' || entry.out_by === 'forfeit') return t.outBy[entry.out_by];
    if (entry.status !== 'registered') return t.entries[entry.status];
    return status === 'check_in' ? t.checkInNow : t.checkInAt(formatMoment(terms.check_in_at_ms!));
  });

  async function enter(pairing?: EntryChoice) {
    const entered = await admission.run(() => api.enter(id, pairing));
    if (entered) changed(entered);
  }
</script>

<p role="status"><strong>{news}</strong></p>
{#if partner}
  <p class="partner">{t.partner(partner)}</p>
  {#if status === 'check_in'}
    <p role="status">{entry?.partner_checked_in ? t.partnerCheckedIn : t.partnerNotCheckedIn}</p>
  {:else if isAhead && terms.check_in_at_ms}
    <p class="muted">{t.bothCheckIn}</p>
  {/if}
{/if}

{#if pairCode && seeksPartner && pairCode !== entry?.pair_code}
  <Action kind="primary" run={() => enter({ pair_code: pairCode })}>{t.acceptPartner}</Action>
{:else if isOpen && !entry}
  <Action kind="primary" run={() => enter()}>{seeksPartner ? t.enterAlone : t.enter}</Action>
{/if}
{#if status === 'check_in' && entry?.status === 'registered'}
  <Action kind="primary" run={() => api.checkIn(id).then(changed)}>{t.checkIn}</Action>
{:else if entry && isOpen && !isAhead}
  <Action kind="primary" run={() => quickPlay({ players: terms.players, rules: settings.rules })}>
    {words().modes.quick}
  </Action>
{/if}
{#if seeksPartner}<Partner {id} code={entry?.pair_code} {enter} />{/if}
{#if (entry && isAhead && hasDraw) || (entry?.next_round && terms.days_between_nights)}<PushOffer
  />{/if}
{#if partner && isAhead}
  <button class="button quiet" onclick={() => (withdrawing = true)}>{t.withdraw}</button>
  {#if withdrawing}
    <Confirm
      title={t.withdrawTitle}
      action={t.withdraw}
      submit={withdraw}
      onclose={() => (withdrawing = false)}
    >
      <p class="partner">{t.partnerIsLeft(partner)}</p>
    </Confirm>
  {/if}
{:else if entry && isAhead}
  <Action kind="quiet" run={withdraw}>{t.withdraw}</Action>
{:else if entry?.next_round}
  <Retire {partner} {withdraw} />
{/if}

<style>
  .partner {
    overflow-wrap: anywhere;
  }
</style>
