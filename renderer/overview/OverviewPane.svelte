<script lang="ts">
  import RecentIncidents from '../incident/RecentIncidents.svelte';
</script>

<RecentIncidents />
