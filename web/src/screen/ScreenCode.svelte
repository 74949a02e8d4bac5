<script lang="ts">
  import { screenPath } from "../app/router.svelte";
  import CodeForm from "../home/CodeForm.svelte";
  import Page from "../widgets/Page.svelte";
</script>

<Page title="Shared screen" narrow>
  <div class="stack">
    <h1>Show a game on this screen</h1>
    <p>It shows only what everyone may see, and a QR code for joining. The secrets stay on the phones.</p>
    <CodeForm pathOf={screenPath} verb="Show" />
  </div>
</Page>
