<script lang="ts">
  import { Feed } from '../../app/remote.svelte';
  import { router } from '../../app/router.svelte';
  import Action from '../../ui/Action.svelte';
  import Field from '../../ui/Field.svelte';
  import Panel from '../../ui/Panel.svelte';
  import { exportTrail, fetchTrail, type TrailFilter } from '../api/members';
  import { staff } from '../session.svelte';
  import { formatToSecond } from '../times';
  import FeedTable from '../ui/FeedTable.svelte';
  import Heading from '../ui/Heading.svelte';
  import { meaningOf } from './actions';
  import { detailsIn } from './details';
  import { text } from './text';

  const t = $derived(text());
  const id = $props.id();
  const player = new URLSearchParams(location.search).get('player') ?? '';
  const typed: TrailFilter = $state({ staff: '', action: '', subject: '', player });
  let filter = $state.raw<TrailFilter>({ ...typed });
  const feed = new Feed((cursor?: string) => fetchTrail(filter, cursor));

  function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    filter = { ...typed };
    if (location.search) router.go(router.path, { replace: true });
  }
</script>

<Heading title={t.trail} note={t.trailNote}>
  <Action run={() => exportTrail(filter)}>{t.download}</Action>
</Heading>

<Panel>
  <form class="bar" aria-label={t.filter} {onsubmit}>
    <Field label={t.member} required={false} bind:value={typed.staff} />
    <Field label={t.action} required={false} list={id} bind:value={typed.action} />
    <datalist {id}>
      {#each ['sign_in', ...(staff.me?.may ?? [])] as action (action)}
        <option value={action} label={meaningOf(action)}></option>
      {/each}
    </datalist>
    <Field label={t.player} required={false} maxlength={200} bind:value={typed.player} />
    <Field label={t.subject} required={false} maxlength={200} bind:value={typed.subject} />
    <button class="button">{t.filter}</button>
  </form>
  <FeedTable {feed} caption={t.trail} headings={t.trailHeadings} empty={t.noLine}>
    {#snippet cells(line)}
      <td>{line.number}</td>
      <td class="short">{formatToSecond(line.at_ms, 'medium')}</td>
      <td class="short">{line.staff}</td>
      <td class="short">
        {meaningOf(line.action)} <code class="muted">{line.action}</code>
        {#if line.refusal}<br /><strong>{t.refused(line.refusal)}</strong>{/if}
      </td>
      <td class="subject"><code>{line.subject}</code></td>
      <td class="prose"><span class="quoted">{detailsIn(line.detail).join('\n')}</span></td>
    {/snippet}
  </FeedTable>
</Panel>

<style>
  form {
    align-items: end;
  }
  strong {
    color: var(--accent);
  }
  .subject {
    min-width: 14rem;
  }
</style>
