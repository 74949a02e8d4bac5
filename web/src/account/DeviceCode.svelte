<script lang="ts">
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

<p>Scan this with your other device, and carry on there with the same seats and games.</p>
{#if offer}
  <div class="picture"><QrCode link={offer.link} alt="QR code for your other device" /></div>
  <LinkField link={offer.link} label="Link for your other device" />
  <p class="muted">
    It works once, for {Math.round(offer.seconds / 60)} minutes. Whoever uses it plays as you, so show it to nobody
    else.
  </p>
{:else}
  <Problem {task} />
  <button class="button primary" disabled={task.busy} onclick={() => task.run(makeCode)}>
    Show a new code
  </button>
{/if}

<style>
  .picture {
    justify-self: center;
    width: min(14rem, 45vh);
  }
</style>
