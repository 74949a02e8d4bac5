<script lang="ts">
  import { m } from "#messages";
  import { catalog } from "../app/catalog.svelte";
  import { router } from "../app/router.svelte";
  import { session } from "../app/session.svelte";
  import { Task } from "../app/task.svelte";
  import LinkField from "../widgets/LinkField.svelte";
  import Problem from "../widgets/Problem.svelte";
  import QrCode from "../widgets/QrCode.svelte";

  let offer = $state.raw<{ link: string; seconds: number }>();
  const task = new Task();

  async function makeCode() {
    const { code, expires_in_seconds: seconds } = await session.api.deviceCode();
    offer = { link: `${catalog.origin}/move${router.room ? `?room=${router.room}` : ""}#${code}`, seconds };
  }
  void task.run(makeCode);

  $effect(() => {
    const timer = offer && setTimeout(() => (offer = undefined), offer.seconds * 1000);
    return () => clearTimeout(timer);
  });
</script>

<p>{m.scan_this_with_your_other()}</p>
{#if offer}
  <div class="picture"><QrCode link={offer.link} alt={m.qr_code_for_your_other()} /></div>
  <LinkField link={offer.link} label={m.link_for_your_other_device()} />
  <p class="muted">
    {m.it_works_once_for_minutes({ minutes: Math.round(offer.seconds / 60) })}
  </p>
{:else}
  <Problem {task} />
  <button class="button primary" disabled={task.busy} onclick={() => task.run(makeCode)}>
    {m.show_a_new_code()}
  </button>
{/if}

<style>
  .picture {
    justify-self: center;
    width: min(14rem, 45vh);
  }
</style>
