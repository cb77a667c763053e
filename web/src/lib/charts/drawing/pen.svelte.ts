/** The drawings in hand: the stroke that is being made, and the way back. */
import { sameHex } from '$lib/map/hexes';
import type { Drawing, Paper, Spot } from './paper';
import { afterStroke, drawingAt, type Tool } from './tools';

const MAX_UNDONE = 200;

export class Pen {
  drawings = $state.raw<Drawing[]>([]);
  tool: Tool;
  /** Empty while the pen is up. */
  stroke = $state.raw<Spot[]>([]);
  /** The index of the drawing that a name would go to, or -1. */
  picked = $state(-1);
  past = $state.raw<Drawing[][]>([]);
  future = $state.raw<Drawing[][]>([]);
  #named?: Drawing[];

  /** With the stroke so far. */
  readonly shown: Drawing[];

  constructor(
    private readonly paper: () => Paper,
    drawings: Drawing[],
    tool: Tool,
  ) {
    this.drawings = drawings;
    this.tool = $state.raw(tool);
    this.shown = $derived(
      this.stroke.length ? afterStroke(this.drawings, this.tool, this.stroke, paper()) : this.drawings,
    );
  }

  down(spot: Spot): void {
    this.stroke = [spot];
  }

  /** Going back along a line takes that part back. */
  move(spot: Spot): void {
    const last = this.stroke.at(-1);
    if (!last || sameHex(last, spot)) return;
    const goesBack = this.tool.does === 'LINE' && sameHex(this.stroke.at(-2), spot);
    this.stroke = goesBack ? this.stroke.slice(0, -1) : [...this.stroke, ...this.paper().between(last, spot)];
  }

  up(): void {
    const [first] = this.stroke;
    if (!first) return;
    const changed = this.change(this.shown);
    if (this.tool.does === 'PICK') this.pick(drawingAt(this.drawings, first, this.paper()));
    else this.pick(changed && this.tool.does !== 'ERASE' ? this.drawings.length - 1 : -1);
    this.cancel();
  }

  cancel(): void {
    this.stroke = [];
  }

  /** Typing a name is one step, however many letters it has. */
  name(text: string): void {
    const old = this.drawings[this.picked];
    const named = this.drawings.with(this.picked, { ...old, name: text || null, language: null });
    if (this.drawings !== this.#named) this.change(named);
    this.drawings = this.#named = named;
  }

  change(drawings: Drawing[]): boolean {
    if (drawings === this.drawings) return false;
    [this.past, this.future, this.drawings] = [
      [...this.past.slice(-MAX_UNDONE), this.drawings],
      [],
      drawings,
    ];
    return true;
  }

  pick(index: number): void {
    [this.picked, this.#named] = [index, undefined];
  }

  undo(): void {
    if (!this.past.length) return;
    [this.future, this.drawings] = [[...this.future, this.drawings], this.past.at(-1)!];
    this.past = this.past.slice(0, -1);
    this.pick(-1);
  }

  redo(): void {
    if (!this.future.length) return;
    [this.past, this.drawings] = [[...this.past, this.drawings], this.future.at(-1)!];
    this.future = this.future.slice(0, -1);
    this.pick(-1);
  }
}
