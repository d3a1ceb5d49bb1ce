<script lang="ts">
  import ShareLink from '../ui/ShareLink.svelte';
  import { text } from './text';

  const { path, note }: { path: string; note: string } = $props();
</script>

<p class="muted">{note}</p>
<ShareLink {path} label={text().link} action={text().shareLink} />
