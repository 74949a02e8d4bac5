<script lang="ts">
  import HandShape from "./HandShape.svelte";
</script>

<svg viewBox="-20 -5 160 165"><g transform="rotate(12 60 90)"><HandShape hand="scissors" /></g></svg>
