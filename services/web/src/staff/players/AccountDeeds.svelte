<!-- What the member's role may do to an account. -->
<script lang="ts">
  import type { Account, ChatRecord } from '../../api/schema';
  import { formatMoment } from '../../i18n/formats';
  import Field from '../../ui/Field.svelte';
  import { ban, grant, liftBan, pardon, setVip } from '../api/players';
  import { staff } from '../session.svelte';
  import { text as shared } from '../text';
  import { countIn, mistake, optionalCountIn } from '../typed';
  import Deed from '../ui/Deed.svelte';
  import ChatSummary from './ChatSummary.svelte';
  import type { PartProps } from './parts';
  import { text } from './text';

  const { standing, record, after }: PartProps & { record?: ChatRecord } = $props();
  const { account_id: id, username: name, vip } = $derived(standing.account);
  const t = $derived(text());
  let reason = $state('');
  let hours = $state('');
  let vipUntil = $state('');
  let amount = $state('');
  let note = $state('');

  /** The server would take a time that has passed as an order to end VIP. */
  async function giveVip() {
    const until = Date.parse(vipUntil);
    if (until <= Date.now()) throw mistake(t.vipPassed);
    return setVip(id, until);
  }

  const vipOf = ({ vip, vip_until_ms }: Account) =>
    vip && vip_until_ms ? t.vipIsSet(formatMoment(vip_until_ms)) : t.notVip;
</script>

{#if staff.may('grant')}
  <Deed
    opener={t.grant}
    title={t.grantTo(name)}
    action={t.doGrant}
    done={t.granted}
    reset={() => (amount = note = '')}
    submit={(key) => grant(id, key, countIn(amount, shared().chips), note)}
    {after}
  >
    <Field label={shared().chips} name="amount" inputmode="numeric" bind:value={amount} />
    <Field label={shared().note} name="note" help={t.noteHelp} required={false} bind:value={note} />
  </Deed>
{/if}
{#if staff.may('set_vip')}
  <Deed
    opener={t.setVip}
    title={t.vipFor(name)}
    action={t.set}
    done={vipOf}
    submit={giveVip}
    {after}
  >
    <Field
      label={t.vipEnd}
      name="until_ms"
      help={t.timeZone}
      type="datetime-local"
      max="9998-12-31T00:00"
      bind:value={vipUntil}
    />
  </Deed>
  {#if vip}
    <Deed
      opener={t.endVip}
      title={t.endVipOf(name)}
      action={t.endNow}
      done={t.vipEnded}
      submit={() => setVip(id, 0)}
      {after}
    >
      <p>{t.endVipMeans}</p>
    </Deed>
  {/if}
{/if}
{#if staff.may('pardon')}
  <Deed
    opener={t.pardonInChat}
    title={t.pardonOf(name)}
    action={t.pardon}
    done={t.pardoned(name)}
    submit={() => pardon(id)}
    {after}
  >
    <ChatSummary {record} />
    <p>{t.pardonMeans}</p>
  </Deed>
{/if}
{#if standing.ban && staff.may('lift_ban')}
  <Deed
    opener={t.liftBan}
    title={t.liftBanOf(name)}
    action={t.lift}
    done={t.lifted}
    submit={() => liftBan(id)}
    {after}
  >
    <p>{t.liftMeans}</p>
  </Deed>
{/if}
{#if staff.may('ban')}
  <Deed
    opener={standing.ban ? t.changeBan : t.ban}
    title={t.banOf(name)}
    action={t.doBan}
    done={t.isBanned(name)}
    reset={() => ([reason, hours] = [standing.ban?.reason ?? '', '24'])}
    submit={() => ban(id, reason, optionalCountIn(hours, t.hours))}
    {after}
  >
    <ChatSummary {record} />
    <Field label={shared().reason} name="reason" help={t.reasonHelp} bind:value={reason} />
    <Field
      label={t.hours}
      name="hours"
      help={t.hoursHelp}
      inputmode="numeric"
      required={false}
      bind:value={hours}
    />
  </Deed>
{/if}
