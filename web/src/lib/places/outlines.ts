/** From squares to the SVG paths of the shapes that they make. A square is one unit. */
type Spot = [x: number, y: number];
export type SquareTest = (x: number, y: number) => boolean;

/** Shapes extend this many squares past the grid's edge, so that their corners are not rounded there. */
const BLEED = 2;

/** The borders of the squares for which `contains` is true, as closed rings of corners. */
function rings(width: number, height: number, contains: SquareTest): Spot[][] {
  const inside: SquareTest = (x, y) =>
    x >= -BLEED && y >= -BLEED && x < width + BLEED && y < height + BLEED && contains(x, y);
  const onward = new Map<string, Spot[]>();
  const edge = (from: Spot, to: Spot) => onward.set(`${from}`, [...(onward.get(`${from}`) ?? []), to]);
  for (let y = -BLEED; y < height + BLEED; y++)
    for (let x = -BLEED; x < width + BLEED; x++) {
      if (!inside(x, y)) continue;
      if (!inside(x, y - 1)) edge([x, y], [x + 1, y]);
      if (!inside(x + 1, y)) edge([x + 1, y], [x + 1, y + 1]);
      if (!inside(x, y + 1)) edge([x + 1, y + 1], [x, y + 1]);
      if (!inside(x - 1, y)) edge([x, y + 1], [x, y]);
    }
  const found: Spot[][] = [];
  for (const ways of onward.values()) {
    const ring: Spot[] = [];
    for (let next = ways.pop(); next; next = onward.get(`${next}`)?.pop()) ring.push(next);
    if (ring.length) found.push(ring);
  }
  return found;
}

const between = (ring: Spot[]) =>
  ring.map(([x, y], index): Spot => {
    const [nextX, nextY] = ring[(index + 1) % ring.length];
    return [(x + nextX) / 2, (y + nextY) / 2];
  });

/** @param smoothing How many times to round the corners: 0 for a wall, several for a shore. */
export function outline(width: number, height: number, contains: SquareTest, smoothing = 0): string {
  return rings(width, height, contains)
    .map((ring) => {
      if (!smoothing) return `M${ring.join('L')}Z`;
      for (let pass = 1; pass < smoothing; pass++) ring = between(ring);
      const middles = between(ring);
      return `M${middles.at(-1)}${ring.map((corner, index) => `Q${corner} ${middles[index]}`).join('')}Z`;
    })
    .join('');
}

/** Rectangles that cover the squares, each as wide and then as tall as it can be. */
export function boxes(width: number, height: number, contains: SquareTest) {
  const covered = new Set<number>();
  const free: SquareTest = (x, y) => x < width && y < height && contains(x, y) && !covered.has(y * width + x);
  const found = [];
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++) {
      if (!free(x, y)) continue;
      let [w, h] = [1, 0];
      while (free(x + w, y)) w++;
      const columns = Array.from({ length: w }, (_, step) => x + step);
      for (; columns.every((each) => free(each, y + h)); h++)
        for (const each of columns) covered.add((y + h) * width + each);
      found.push({ x, y, w, h });
    }
  return found;
}
