<script lang="ts">
  import { splitName } from "./names";

  /** A name on one line, cut short where it does not fit. */
  const { name }: { name: string } = $props();
  const { stem, suffix } = $derived(splitName(name));
</script>

<span class="name"><span class="truncate">{stem}</span><span class="suffix">{suffix}</span></span>

<style>
  .name {
    display: inline-flex;
    min-width: 0;
    max-width: 100%;
    vertical-align: top;
  }
  .suffix {
    flex: none;
    white-space: pre;
  }
</style>
