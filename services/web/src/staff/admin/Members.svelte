<script lang="ts">
  import { Feed } from '../../app/remote.svelte';
  import { formatMoment } from '../../i18n/formats';
  import Choice from '../../ui/Choice.svelte';
  import Field from '../../ui/Field.svelte';
  import Panel from '../../ui/Panel.svelte';
  import Toggle from '../../ui/Toggle.svelte';
  import { addMember, fetchMembers, ROLES, updateMember } from '../api/members';
  import type { Role, StaffMember } from '../../api/schema';
  import { inWords } from '../describe';
  import Deed from '../ui/Deed.svelte';
  import FeedTable from '../ui/FeedTable.svelte';
  import Heading from '../ui/Heading.svelte';
  import NewPassword from '../ui/NewPassword.svelte';

  const POWERS: Record<Role, string> = {
    support: 'Answers disputes, refunds and voids.',
    moderator: 'As support, and also decides chat reviews and flags, and bans.',
    admin: 'As a moderator, and also gives VIP and chips, runs tournaments and manages the staff.',
  };
  const feed = new Feed(fetchMembers);
  let username = $state('');
  let password = $state('');
  let role = $state<Role>('support');
  let disabled = $state(false);

  function reset(member?: StaffMember) {
    username = password = '';
    role = member?.role ?? 'support';
    disabled = member?.disabled ?? false;
  }
</script>

{#snippet roleChoice()}
  <Choice legend="Role" options={ROLES} label={inWords} bind:value={role} />
  <p class="muted">{POWERS[role]}</p>
{/snippet}

<Heading
  title="Staff"
  note="Members are disabled and never removed, so the audit trail keeps its names."
>
  <Deed
    opener="Add a member"
    kind="primary"
    title="Add a member"
    action="Add"
    done="The member can sign in now."
    {reset}
    submit={() => addMember(username, password, role)}
    after={feed.reload}
  >
    <Field label="Username" bind:value={username} />
    <NewPassword bind:value={password} />
    {@render roleChoice()}
  </Deed>
</Heading>

<Panel>
  <FeedTable
    {feed}
    caption="Staff"
    headings={['Name', 'Role', 'Id in the feed', 'Added', 'Status', 'Change']}
    empty="Nobody is here."
  >
    {#snippet cells(member)}
      <td>{member.username}</td>
      <td>{inWords(member.role)}</td>
      <td><code>{member.staff_id}</code></td>
      <td>{formatMoment(member.created_at_ms)}</td>
      <td>{member.disabled ? 'Disabled' : 'Active'}</td>
      <td>
        <Deed
          opener="Change"
          label="Change {member.username}"
          title="Change {member.username}"
          action="Save"
          done="The change is in force."
          reset={() => reset(member)}
          submit={() =>
            updateMember(member.username, { role, disabled, password: password || undefined })}
          after={feed.reload}
        >
          {@render roleChoice()}
          <NewPassword optional bind:value={password} />
          <Toggle bind:checked={disabled}>Disabled: cannot sign in</Toggle>
        </Deed>
      </td>
    {/snippet}
  </FeedTable>
</Panel>
