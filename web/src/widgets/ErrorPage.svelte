<script lang="ts">
  import type { Snippet } from "svelte";
  import { m } from "#messages";
  import Page from "./Page.svelte";

  let { title, text, children }: { title: string; text: string; children?: Snippet } = $props();
</script>

<Page {title} narrow>
  <div class="panel stack">
    <h1>{title}</h1>
    <p role="alert">{text}</p>
    {@render children?.()}
    <a class={["button", { primary: !children }]} href="/">{m.go_to_home_page()}</a>
  </div>
</Page>

<style>
  .panel {
    padding: var(--space-5);
    text-align: center;
  }
</style>
