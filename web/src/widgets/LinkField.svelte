<script lang="ts">
  import type { Snippet } from "svelte";
  import { copyField } from "../app/copy";
  import { toasts } from "../app/toasts.svelte";
  import Icon from "./Icon.svelte";

  let { link, label, children }: { link: string; label: string; children?: Snippet } = $props();
  let field: HTMLInputElement;

  export async function copy() {
    toasts.show((await copyField(field)) ? "Link copied." : "The link is selected. Copy it from there.");
  }
</script>

<div class="row">
  <input bind:this={field} value={link} readonly aria-label={label} onfocus={() => field.select()} />
  <button class="button" onclick={copy}><Icon name="copy" />Copy</button>
  {@render children?.()}
</div>
