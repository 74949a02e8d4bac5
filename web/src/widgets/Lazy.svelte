<script lang="ts" generics="Props extends Record<string, unknown>">
  import type { Component } from "svelte";
  import { m } from "#messages";
  import ErrorPage from "./ErrorPage.svelte";
  import Loading from "./Loading.svelte";

  /** A page whose code is fetched only when someone opens it. */
  let { loading, props }: { loading: Promise<{ default: Component<Props> }>; props: Props } = $props();
</script>

{#await loading}
  <main><Loading /></main>
{:then { default: Page }}
  <Page {...props} />
{:catch}
  <ErrorPage title={m.this_page_could_not_be_loaded()} text={m.check_your_connection_and_reload()} />
{/await}
