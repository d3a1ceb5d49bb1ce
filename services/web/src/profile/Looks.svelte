<script lang="ts">
  import { session } from '../account/session.svelte';
  import { fetchWardrobe, wear } from '../api/cosmetics';
  import { Remote } from '../app/remote.svelte';
  import { words } from '../i18n/words';
  import CardBack from '../ui/CardBack.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import Portrait from '../ui/Portrait.svelte';
  import Screen from '../ui/Screen.svelte';
  import Rack from './Rack.svelte';
  import { text } from './text';

  const t = $derived(text());
  const w = $derived(words());
  const rank = $derived(`${session.me?.level} ${session.me?.vip}`);
  const wardrobe = new Remote(() => {
    // A new level, or VIP, opens more.
    void rank;
    return fetchWardrobe();
  });
  const choose = async (choice: Parameters<typeof wear>[0]) => session.show(await wear(choice));
</script>

<Screen
  title={w.screens.looks}
  lead={t.looksNote}
  back={{ href: '/account', label: w.screens.profile }}
>
  <Loaded from={wardrobe}>
    {#snippet children({ card_backs, frames })}
      <Rack
        title={t.cardBacks}
        items={card_backs}
        worn={session.me?.card_back}
        choose={(card_back) => choose({ card_back })}
      >
        {#snippet picture(id)}<CardBack {id} />{/snippet}
      </Rack>
      <Rack
        title={t.frames}
        items={frames}
        worn={session.me?.frame}
        choose={(frame) => choose({ frame })}
      >
        {#snippet picture(id)}<Portrait
            name={session.me?.username ?? null}
            frame={id}
            avatar={session.me?.avatar}
          />{/snippet}
      </Rack>
    {/snippet}
  </Loaded>
</Screen>
