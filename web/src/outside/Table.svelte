<script lang="ts">
  import { untrack } from "svelte";
  import type { GameTypes, TableProps } from "../games/game";
  import Fallback from "../generic/Fallback.svelte";
  import { momentOf, mountIn, type Mounted, type TableModule } from "./module";

  const props: TableProps<GameTypes> = $props();
  const address = untrack(() => `${location.origin}/tables/${props.lobby.game}.js`);
  let mounted = $state.raw<Mounted>();
  let failure = $state<string>();

  function fail(error: unknown) {
    console.error(error);
    failure ??= error instanceof Error ? error.message : String(error);
  }

  /** Catches errors that the table throws outside the app's calls to it, as in a click handler. */
  function failIfOurs(error: unknown, file?: string) {
    if (file === address || (error instanceof Error && error.stack?.includes(address))) fail(error);
  }

  function attach(holder: HTMLElement) {
    const act = (action: unknown) => props.act(action);
    (import(/* @vite-ignore */ address) as Promise<TableModule>)
      .then((module) => holder.isConnected && (mounted = mountIn(holder, module, act)))
      .catch(fail);
    return () => {
      try {
        mounted?.unmount?.();
      } catch (error) {
        console.error(error);
      }
    };
  }

  $effect(() => {
    if (failure !== undefined) return;
    try {
      // The result is a promise if the table's `update` is async.
      Promise.resolve(mounted?.update(momentOf(props))).catch(fail);
    } catch (error) {
      fail(error);
    }
  });
</script>

<svelte:window
  onerror={(event) => event instanceof ErrorEvent && failIfOurs(event.error, event.filename)}
  onunhandledrejection={({ reason }) => failIfOurs(reason)}
/>

{#if failure === undefined}
  <div class="holder" {@attach attach}></div>
{:else}
  <Fallback {failure} table={props} />
{/if}

<style>
  .holder {
    overflow: auto;
  }
</style>
