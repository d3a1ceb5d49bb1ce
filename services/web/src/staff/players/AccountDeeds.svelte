<!-- What the member's role may do to an account. -->
<script lang="ts">
  import Field from '../../ui/Field.svelte';
  import { ban, grant, liftBan, pardon, setVip } from '../api/players';
  import type { AccountStanding } from '../../api/schema';
  import { staff } from '../session.svelte';
  import { countIn, optionalCountIn } from '../typed';
  import Deed from '../ui/Deed.svelte';

  const { standing, after }: { standing: AccountStanding; after: () => unknown } = $props();
  const { account_id: id, username: name, vip_until_ms } = $derived(standing.account);
  let reason = $state('');
  let hours = $state('');
  let vipUntil = $state('');
  let amount = $state('');
  let note = $state('');
</script>

{#if staff.may('grant')}
  <Deed
    opener="Grant chips"
    title="Grant chips to {name}"
    action="Grant"
    done="The chips are granted."
    reset={() => (amount = note = '')}
    submit={(key) => grant(id, key, countIn(amount, 'Chips'), note)}
    {after}
  >
    <Field label="Chips" inputmode="numeric" bind:value={amount} />
    <Field
      label="Note"
      help="The player sees it in their statement."
      required={false}
      bind:value={note}
    />
  </Deed>
{/if}
{#if staff.may('set_vip')}
  <Deed
    opener="Set VIP"
    title="VIP for {name}"
    action="Set"
    done="VIP is set."
    submit={() => setVip(id, Date.parse(vipUntil))}
    {after}
  >
    <Field
      label="Until"
      help="In this device’s time zone."
      type="datetime-local"
      max="9998-12-31T00:00"
      bind:value={vipUntil}
    />
  </Deed>
  {#if vip_until_ms}
    <Deed
      opener="End VIP"
      title="End {name}’s VIP"
      action="End it now"
      done="VIP has ended."
      submit={() => setVip(id, 0)}
      {after}
    >
      <p>The account loses what VIP gives at once.</p>
    </Deed>
  {/if}
{/if}
{#if staff.may('pardon')}
  <Deed
    opener="Pardon in chat"
    title="Pardon {name}"
    action="Pardon"
    done="{name} may talk again."
    submit={() => pardon(id)}
  >
    <p>Any silence in chat ends, and earlier offences are forgotten.</p>
  </Deed>
{/if}
{#if standing.ban && staff.may('lift_ban')}
  <Deed
    opener="Lift the ban"
    title="Lift {name}’s ban"
    action="Lift it"
    done="The ban is lifted."
    submit={() => liftBan(id)}
    {after}
  >
    <p>The player can sign in again at once.</p>
  </Deed>
{/if}
{#if staff.may('ban')}
  <Deed
    opener={standing.ban ? 'Change the ban' : 'Ban'}
    title="Ban {name}"
    action="Ban the account"
    done="{name} is banned."
    reset={() => ([reason, hours] = [standing.ban?.reason ?? '', '24'])}
    submit={() => ban(id, reason, optionalCountIn(hours, 'Hours'))}
    {after}
  >
    <Field label="Reason" help="The player is shown this, and is signed out." bind:value={reason} />
    <Field
      label="Hours"
      help="Leave it empty to ban for good."
      inputmode="numeric"
      required={false}
      bind:value={hours}
    />
  </Deed>
{/if}
