<script lang="ts">
  import { mutate, session } from '$lib/api';
  import { Button, confirm, dateTime, duration, Form, toast } from '$lib/ui';
  import { AdvanceClock } from './operations';

  const MINUTES_IN = { minutes: 1, hours: 60, days: 1440 };
  let amount = $state(1);
  let unit = $state(MINUTES_IN.hours);

  async function advance() {
    const minutes = amount * unit;
    const question = {
      title: `Advance the clock by ${duration(minutes)}?`,
      message: 'Expeditions end, contracts expire and charts age. The clock never goes back.',
      action: 'Advance',
    };
    if (minutes > MINUTES_IN.days && !(await confirm(question))) return;
    const { now } = (await mutate(AdvanceClock, { input: { minutes } })).advanceClock;
    if (now) toast(`It is now ${dateTime(now)}.`);
  }
</script>

<section class="card stack">
  <div>
    <h2>The clock</h2>
    <p class="muted">
      {dateTime(session.now)}, {session.world.clockSpeed
        ? `at ${session.world.clockSpeed}× real time`
        : 'stopped'}
    </p>
  </div>
  <Form onsubmit={advance}>
    <div class="row">
      <input
        type="number"
        min="1"
        max={(3650 * MINUTES_IN.days) / unit}
        required
        aria-label="Time to advance by"
        bind:value={amount}
      />
      <select aria-label="Unit of time" bind:value={unit}>
        {#each Object.entries(MINUTES_IN) as [name, value] (name)}<option {value}>{name}</option>{/each}
      </select>
      <Button type="submit">Advance</Button>
    </div>
  </Form>
</section>

<style>
  .row {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto auto;
    gap: 0.4rem;
  }
</style>
