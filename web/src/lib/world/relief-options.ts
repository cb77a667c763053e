export const SIZES = ['40x30', '80x60', '160x120', '240x180', '360x270'];

const POINTS = ['north', 'north-east', 'east', 'south-east', 'south', 'south-west', 'west', 'north-west'];

export const compassPoint = (degrees: number) => POINTS[Math.round(degrees / 45) % POINTS.length];

/** 128 bits, in decimal. */
export function randomSeed(): string {
  const [high, low] = crypto.getRandomValues(new BigUint64Array(2));
  return String((high << 64n) | low);
}
