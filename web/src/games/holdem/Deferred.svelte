<script lang="ts" generics="Props extends Record<string, unknown>">
  import type { Component } from "svelte";
  import { toasts } from "../../app/toasts.svelte";

  interface Deferral {
    load: () => Promise<{ default: Component<Props> }>;
    props: Props;
    onfailure?: () => void;
  }

  /** A part of the table whose code is fetched only when it is shown, which keeps the first download small. */
  const { load, props, onfailure }: Deferral = $props();

  function fail() {
    toasts.show("That could not be loaded. Check your connection, and reload the page.");
    onfailure?.();
  }
</script>

{#await load().catch(fail) then part}
  {#if part}<part.default {...props} />{/if}
{/await}
