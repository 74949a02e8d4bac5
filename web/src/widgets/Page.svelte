<script lang="ts">
  import type { Snippet } from "svelte";
  import AccountButton from "../account/AccountButton.svelte";
  import LanguageChoice from "./LanguageChoice.svelte";
  import ThemeToggle from "./ThemeToggle.svelte";

  /** The frame of every screen outside a room. */
  let { title, narrow = false, children }: { title: string; narrow?: boolean; children: Snippet } = $props();
</script>

<svelte:head><title>{title} · Parlor</title></svelte:head>

<div class="page">
  <header class="row">
    <a class="row" href="/"><img src="/favicon.svg" alt="" width="34" height="34" />Parlor</a>
    <LanguageChoice />
    <ThemeToggle />
    <AccountButton />
  </header>
  <main class={["stack", { narrow }]}>{@render children()}</main>
</div>

<style>
  .page {
    display: flex;
    flex-direction: column;
    min-height: 100dvh;
    padding: 0 var(--space-4) var(--space-5);
    background: radial-gradient(44rem 30rem at 50% 0, var(--glow), transparent) no-repeat;
  }
  header,
  main {
    width: min(56rem, 100%);
    margin-inline: auto;
  }
  header {
    gap: var(--space-1);
    padding-block: var(--space-3);
  }
  a {
    margin-right: auto;
    color: inherit;
    font: 700 var(--text-lg) var(--font-display);
    text-decoration: none;
  }
  main {
    gap: var(--space-5);
  }
  .narrow {
    width: min(26rem, 100%);
    margin-block: auto;
    padding-bottom: 4vh;
  }
</style>
