<script lang="ts">
  import { m } from "#messages";
  import { copyField } from "../app/copy";
  import Icon from "../widgets/Icon.svelte";

  let { text }: { text: string } = $props();
  let field: HTMLTextAreaElement;
  let outcome = $state("");

  async function copy() {
    outcome = (await copyField(field)) ? m.daily_copied() : m.daily_it_is_selected_copy_it_from_there();
  }
</script>

<textarea
  bind:this={field}
  aria-label={m.daily_your_result()}
  readonly
  rows={text.split("\n").length}
  value={text}></textarea>
<div class="row">
  <button class="button primary" onclick={copy}><Icon name="copy" />{m.daily_copy_your_result()}</button>
  <p class="muted" role="status">{outcome}</p>
</div>

<style>
  textarea {
    padding-block: var(--space-2);
    border-color: var(--border);
    background: var(--surface-sunken);
    resize: none;
  }
</style>
