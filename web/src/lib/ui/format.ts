/** A time on the game clock: the API's text, or milliseconds since 1970. */
export type Moment = string | number;

const DAY = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeZone: 'UTC' });
const HOUR = new Intl.DateTimeFormat('en-GB', { timeStyle: 'short', timeZone: 'UTC' });

export const date = (at: Moment) => DAY.format(new Date(at));
export const dateTime = (at: Moment) => `${date(at)}, ${HOUR.format(new Date(at))}`;

/** As the API takes a `DateTime`. */
export const iso = (at: Moment) => new Date(at).toISOString().replace(/\.\d+Z$/, 'Z');

/** In its two largest units: "2 d 3 h", "45 min". */
export function duration(minutes: number): string {
  const whole = Math.max(0, Math.round(minutes));
  const [d, h, min] = [Math.floor(whole / 1440), Math.floor(whole / 60) % 24, whole % 60];
  if (d) return h ? `${d} d ${h} h` : `${d} d`;
  if (h) return min ? `${h} h ${min} min` : `${h} h`;
  return `${min} min`;
}

export function relative(at: Moment, now: number): string {
  const minutes = (new Date(at).getTime() - now) / 60_000;
  if (Math.abs(minutes) < 1) return 'just now';
  return minutes > 0 ? `in ${duration(minutes)}` : `${duration(-minutes)} ago`;
}

export const count = (n: number, one: string, many = `${one}s`) =>
  `${n.toLocaleString('en')} ${n === 1 ? one : many}`;
export const coins = (amount: number) => count(amount, 'coin');

/** A tile's fields, as "hazard tags, site". A declared one, `custom.magicLevel`, is "magic level". */
export const inWords = (fields: readonly string[]) =>
  fields
    .map((field) =>
      field.replace(/^custom\./, '').replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`),
    )
    .join(', ');

/** An enum's value in plain words: ROUTE_SURVEY becomes "Route survey". */
export const label = (value: string) =>
  value.charAt(0).toUpperCase() + value.slice(1).toLowerCase().replaceAll('_', ' ');

/** The most that the API's `Int` and `Amount` hold, for a number control's `max`. */
export const [MAX_INT, MAX_COINS] = [2 ** 31 - 1, Number.MAX_SAFE_INTEGER];
