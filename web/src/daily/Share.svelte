<script lang="ts">
  import { copyField } from "../app/copy";
  import Icon from "../widgets/Icon.svelte";

  let { text }: { text: string } = $props();
  let field: HTMLTextAreaElement;
  let outcome = $state("");

  async function copy() {
    outcome = (await copyField(field)) ? "Copied." : "It is selected. Copy it from there.";
  }
</script>

<textarea bind:this={field} aria-label="Your result" readonly rows={text.split("\n").length} value={text}
></textarea>
<div class="row">
  <button class="button primary" onclick={copy}><Icon name="copy" />Copy your result</button>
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
