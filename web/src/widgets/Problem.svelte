<script lang="ts">
  import type { Task } from "../app/task.svelte";

  let { task }: { task: Task } = $props();
</script>

{#if task.problem}<p class="problem" role="alert">{task.problem}</p>{/if}
