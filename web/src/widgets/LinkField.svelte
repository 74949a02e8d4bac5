<script lang="ts">
  import type { Snippet } from "svelte";
  import { m } from "#messages";
  import { copyField } from "../app/copy";
  import { toasts } from "../app/toasts.svelte";
  import Icon from "./Icon.svelte";

  let { link, label, children }: { link: string; label: string; children?: Snippet } = $props();
  let field: HTMLInputElement;

  export async function copy() {
    toasts.show((await copyField(field)) ? m.link_copied() : m.link_is_selected_copy_it_from_there());
  }
</script>

<div class="row">
  <input bind:this={field} value={link} readonly aria-label={label} onfocus={() => field.select()} />
  <button class="button" onclick={copy}><Icon name="copy" />{m.copy()}</button>
  {@render children?.()}
</div>
