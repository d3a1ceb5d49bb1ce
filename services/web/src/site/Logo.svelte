<!-- The site's logo, as high as `--logo-height`. -->
<script lang="ts">
  import { site } from './site.svelte';
</script>

<img src={site.logo_url} alt="" />

<style>
  img {
    flex: none;
    min-width: var(--logo-height, 34px);
    max-width: var(--logo-width, min(7rem, 22vw));
    height: var(--logo-height, 34px);
    /* The site's stylesheet sets it, if there is another logo for the dark theme. */
    content: var(--logo, normal);
    object-fit: contain;
  }
</style>
