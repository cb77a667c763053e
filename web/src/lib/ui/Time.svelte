<script lang="ts">
  import { session } from '$lib/api';
  import { dateTime, iso, relative, type Moment } from './format';

  let { at, absolute = false }: { at: Moment; absolute?: boolean } = $props();
</script>

<time datetime={iso(at)} title={dateTime(at)}>{absolute ? dateTime(at) : relative(at, session.now)}</time>
