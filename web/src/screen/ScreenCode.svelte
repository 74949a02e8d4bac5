<script lang="ts">
  import { m } from "#messages";
  import { screenPath } from "../app/router.svelte";
  import CodeForm from "../home/CodeForm.svelte";
  import Page from "../widgets/Page.svelte";
</script>

<Page title={m.shared_screen_label()} narrow>
  <div class="stack">
    <h1>{m.show_game_on_this_screen()}</h1>
    <p>{m.it_shows_only_what_everyone()}</p>
    <CodeForm pathOf={screenPath} verb={m.show()} />
  </div>
</Page>
