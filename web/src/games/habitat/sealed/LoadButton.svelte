<script lang="ts">
  import { m } from "#messages";

  let { onload }: { onload: (text: string) => void } = $props();
  const LARGEST_FILE = 4096;

  async function read(input: HTMLInputElement) {
    const chosen = input.files?.[0];
    if (!chosen) return;
    const text = await chosen
      .slice(0, LARGEST_FILE)
      .text()
      .catch(() => "");
    input.value = "";
    onload(text);
  }
</script>

<label class="button small primary grow">
  {m.habitat_load_your_clue_file()}
  <input class="visually-hidden" type="file" onchange={({ currentTarget }) => read(currentTarget)} />
</label>

<style>
  label {
    position: relative;
    cursor: pointer;
  }
  label:has(input:focus-visible) {
    outline: 3px solid var(--focus);
  }
</style>
