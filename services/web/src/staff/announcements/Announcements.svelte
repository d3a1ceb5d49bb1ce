<script lang="ts">
  import { Feed } from '../../app/remote.svelte';
  import { formatMoment } from '../../i18n/formats';
  import Badge from '../../ui/Badge.svelte';
  import Panel from '../../ui/Panel.svelte';
  import { announce, fetchAnnouncements, withdrawAnnouncement } from '../api/announcements';
  import { mistake } from '../typed';
  import Deed from '../ui/Deed.svelte';
  import FeedTable from '../ui/FeedTable.svelte';
  import Heading from '../ui/Heading.svelte';
  import MaintenancePanel from './MaintenancePanel.svelte';
  import { text } from './text';
  import Texts from './Texts.svelte';
  import { orderFrom, typedFrom } from './wording';
  import WordingFields from './WordingFields.svelte';

  const t = $derived(text());
  const feed = new Feed(fetchAnnouncements);
  let typed = $state(typedFrom());

  async function submit(key: string) {
    if (!(typed.text_tr + typed.text_en).trim()) throw mistake(t.noText);
    await announce(key, orderFrom(typed));
  }
</script>

<Heading title={t.title} note={t.zone}>
  <Deed
    opener={t.newAnnouncement}
    kind="primary"
    title={t.newAnnouncement}
    action={t.announce}
    done={t.announced}
    reset={() => (typed = typedFrom())}
    {submit}
    after={feed.reload}
  >
    <WordingFields bind:typed endLabel={t.shownUntil} endHelp={t.shownUntilHelp} />
  </Deed>
</Heading>

<MaintenancePanel />

<Panel title={t.announcements} note={t.announcementsNote}>
  <FeedTable {feed} caption={t.announcements} headings={t.headings} empty={t.none}>
    {#snippet cells({ announcement, status, staff })}
      <td class="short">
        {formatMoment(announcement.at_ms)}<br /><span class="muted">{staff}</span>
      </td>
      <td><Texts written={announcement} /></td>
      <td class="short">{announcement.until_ms ? formatMoment(announcement.until_ms) : t.noEnd}</td>
      <td><Badge tone={status === 'shown' ? 'brass' : undefined}>{t.statuses[status]}</Badge></td>
      <td>
        {#if status === 'shown'}
          <Deed
            opener={t.withdraw}
            title={t.withdrawTitle}
            action={t.withdrawTitle}
            done={t.withdrawn}
            submit={() => withdrawAnnouncement(announcement.announcement_id)}
            after={feed.reload}
          >
            <Texts written={announcement} />
          </Deed>
        {/if}
      </td>
    {/snippet}
  </FeedTable>
</Panel>
