/** `ORE_SEAM` and `ore_seam` both read "ore seam". */
export const plain = (name: string) => name.toLowerCase().replaceAll('_', ' ');
export const titled = (name: string) => plain(name).replace(/^./, (first) => first.toUpperCase());
export const dayOf = (time: string) =>
  new Date(time).toLocaleDateString('en-GB', {
    day: 'numeric',
    month: 'short',
    year: 'numeric',
    timeZone: 'UTC',
  });
