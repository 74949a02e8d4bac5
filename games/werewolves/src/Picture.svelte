<script lang="ts" module>
  const PATHS = {
    werewolf:
      "M4 1.5 9 6h6l5-4.5 1 8 2 4.5-6 3.5-3 5h-4l-3-5L1 14l2-4.5zM6.5 10.5l1 2.2 3 .8-.8-2zm11 0-3.2 1-.8 2 3-.8zM10.3 17.5 12 19.8l1.7-2.3z",
    seer: "M.5 12Q5 4.5 12 4.5T23.5 12Q19 19.5 12 19.5T.5 12M12 7a5 5 0 1 0 0 10 5 5 0 0 0 0-10m0 2.5a2.5 2.5 0 1 1 0 5 2.5 2.5 0 0 1 0-5",
    doctor: "M12 1 3 4v8c0 5 4 9 9 11 5-2 9-6 9-11V4zm-1.7 5.5h3.4v3.3H17v3.4h-3.3v3.3h-3.4v-3.3H7V9.8h3.3z",
    villager: "M12 2 1 12h3v10h6v-7h4v7h6V12h3l-4-3.6V3h-3v2.6z",
    out: "M12 2a7 7 0 0 0-7 7v11H3v2h18v-2h-2V9a7 7 0 0 0-7-7M8.5 9h7v1.5h-7zm0 3.5h7V14h-7z",
    moon: "M21.5 15A10 10 0 1 1 9 2.5 8.5 8.5 0 0 0 21.5 15",
    sun: "M12 6.5a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11M12 0l2 4.5h-4zm0 24-2-4.5h4zM0 12l4.5-2v4zm24 0-4.5 2v-4zM3.5 3.5l4.6 1.8-2.8 2.8zm17 17-4.6-1.8 2.8-2.8zm0-17-1.8 4.6-2.8-2.8zm-17 17 1.8-4.6 2.8 2.8z",
    hidden: "M6 1h12a2 2 0 0 1 2 2v18a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2V3a2 2 0 0 1 2-2m6 6-4 5 4 5 4-5z",
  };
</script>

<script lang="ts">
  let { name }: { name: keyof typeof PATHS } = $props();
</script>

<svg viewBox="0 0 24 24" aria-hidden="true"><path d={PATHS[name]} /></svg>

<style>
  svg {
    flex: none;
    width: 1em;
    height: 1em;
    fill: currentColor;
    fill-rule: evenodd;
  }
</style>
