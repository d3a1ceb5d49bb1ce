<script lang="ts">
  import { Feed } from '../../app/remote.svelte';
  import { formatMoment } from '../../i18n/formats';
  import Choice from '../../ui/Choice.svelte';
  import Field from '../../ui/Field.svelte';
  import Panel from '../../ui/Panel.svelte';
  import Toggle from '../../ui/Toggle.svelte';
  import {
    addMember,
    fetchMembers,
    requireSecondFactor,
    ROLES,
    updateMember,
  } from '../api/members';
  import type { Role, StaffMember } from '../../api/schema';
  import { staff } from '../session.svelte';
  import { text as shared } from '../text';
  import Deed from '../ui/Deed.svelte';
  import FeedTable from '../ui/FeedTable.svelte';
  import Heading from '../ui/Heading.svelte';
  import NewPassword from '../ui/NewPassword.svelte';
  import { text } from './text';

  const t = $derived(text());
  let forAll = $state<boolean>();
  const ownFactor = $derived(staff.me?.second_factor);
  const feed = new Feed(async () => {
    // So that the list is read again when it changes.
    void ownFactor;
    const { members, second_factor_for_all } = await fetchMembers();
    forAll = second_factor_for_all;
    return { items: members, next: null };
  });
  let username = $state('');
  let password = $state('');
  let role = $state<Role>('support');
  let disabled = $state(false);
  let requiresFactor = $state(false);
  let clearsFactor = $state(false);

  function reset(member?: StaffMember) {
    username = password = '';
    role = member?.role ?? 'support';
    disabled = member?.disabled ?? false;
    requiresFactor = member?.second_factor_required ?? false;
    clearsFactor = false;
  }

  const save = (member: StaffMember) =>
    updateMember(member.username, {
      role,
      disabled,
      password: password || undefined,
      second_factor_required: requiresFactor,
      clear_second_factor: clearsFactor,
    });

  const factorOf = ({ second_factor, must_set_up_second_factor }: StaffMember) =>
    t.factors[second_factor ? 'on' : must_set_up_second_factor ? 'due' : 'off'];
</script>

{#snippet roleChoice()}
  <Choice legend={t.role} options={ROLES} label={(one) => shared().roles[one]} bind:value={role} />
  <p class="muted">{t.powers[role]}</p>
{/snippet}

<Heading title={t.staff} note={t.staffNote}>
  {#if forAll !== undefined}
    {const { means, ...wording } = $derived(t.policies[forAll ? 'lift' : 'require'])}
    <Deed {...wording} submit={() => requireSecondFactor(!forAll)} after={feed.reload}>
      <p>{means}</p>
    </Deed>
  {/if}
  <Deed
    opener={t.addMember}
    kind="primary"
    title={t.addMember}
    action={t.add}
    done={t.added}
    {reset}
    submit={() => addMember(username, password, role)}
    after={feed.reload}
  >
    <Field label={shared().username} name="username" bind:value={username} />
    <NewPassword bind:value={password} />
    {@render roleChoice()}
  </Deed>
</Heading>

<Panel>
  <FeedTable {feed} caption={t.staff} headings={t.staffHeadings} empty={t.nobody}>
    {#snippet cells(member)}
      <td>{member.username}</td>
      <td>{shared().roles[member.role]}</td>
      <td class="short"><code>{member.staff_id}</code></td>
      <td>{formatMoment(member.created_at_ms)}</td>
      <td>{member.disabled ? t.disabled : t.active}</td>
      <td>{factorOf(member)}</td>
      <td>
        <Deed
          opener={shared().change}
          label={t.changeOf(member.username)}
          title={t.changeOf(member.username)}
          action={t.save}
          done={t.saved}
          reset={() => reset(member)}
          submit={() => save(member)}
          after={feed.reload}
        >
          {@render roleChoice()}
          <NewPassword optional bind:value={password} />
          <Toggle bind:checked={disabled}>{t.disable}</Toggle>
          <Toggle bind:checked={requiresFactor}>{t.requireOfOne}</Toggle>
          {#if member.second_factor && member.username !== staff.me?.username}<Toggle
              bind:checked={clearsFactor}
            >
              {t.clearFactor}
            </Toggle>{/if}
        </Deed>
      </td>
    {/snippet}
  </FeedTable>
</Panel>
