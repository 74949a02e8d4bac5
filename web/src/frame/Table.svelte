<script lang="ts">
  import { m } from "#messages";
  import type { FromScreen, ToScreen } from "../../../packages/game/src/screen";
  import { wordsOf } from "../app/game-words.svelte";
  import { theme } from "../app/theme.svelte";
  import type { GameTypes, TableProps } from "../games/game";
  import Fallback from "../generic/Fallback.svelte";
  import { momentOf } from "./moment";

  /** A screen that has loaded must say that it is ready within this time. */
  const READY_MS = 8000;

  const props: TableProps<GameTypes> = $props();
  let frame = $state<HTMLIFrameElement>();
  /** It rises whenever the screen asks for the moment. */
  let greetings = $state(0);
  let failure = $state<string>();

  // The frame has no origin that could be named. The page's own policy keeps it from going to another site.
  const send = (message: ToScreen) => frame?.contentWindow?.postMessage(message, "*");

  async function receive({ source, data }: MessageEvent<FromScreen | null>) {
    if (!source || source !== frame?.contentWindow) return;
    if (data?.parlor === "ready") greetings++;
    else if (data?.parlor === "failed") failure ??= String(data.message);
    else if (data?.parlor === "act")
      send({ parlor: "acted", id: data.id, stored: await props.act(data.action, { quiet: data.follows }) });
  }

  function expectGreeting() {
    setTimeout(() => greetings === 0 && (failure ??= m.it_did_not_start()), READY_MS);
  }

  $effect(() => {
    const words = wordsOf(props.lobby);
    if (greetings > 0 && words) send({ parlor: "moment", moment: momentOf(props, theme.dark, words) });
  });
</script>

<svelte:window onmessage={receive} />

{#if failure === undefined}
  <iframe
    bind:this={frame}
    title={m.the_game()}
    src={props.lobby.screen}
    sandbox="allow-scripts allow-forms"
    allow="autoplay"
    onload={expectGreeting}
  ></iframe>
{:else}
  <Fallback {failure} table={props} />
{/if}

<style>
  iframe {
    width: 100%;
    height: 100%;
    border: 0;
    /* A screen that sets no colours has black text. */
    background: white;
    color-scheme: light;
  }
</style>
