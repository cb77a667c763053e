import { keepDraft, query, session } from '$lib/api';
import { lineTo, sameHex, type Hex } from '$lib/map/hexes';
import { Preview } from './operations';
import type { ExpeditionInput } from './types';

/**
 * An expedition that is being planned, with the server's estimate of it. Create it during component setup.
 */
export class ExpeditionPlan {
  kind = $state<ExpeditionInput['kind']>('AREA_SWEEP');
  way = $state<'target' | 'path'>('target');
  target = $state.raw<Hex>();
  /** The hexes to enter, in order. */
  path = $state.raw<Hex[]>([]);
  withParty = $state(true);
  autoShare = $state(false);

  readonly goal = $derived(this.way === 'target' ? this.target : this.path.at(-1));
  readonly input: ExpeditionInput | undefined = $derived(
    this.goal && {
      kind: this.kind,
      withParty: this.withParty,
      ...(this.way === 'target' ? { target: this.target } : { path: this.path }),
      // Left out when off, because even `autoShare: false` needs an extra scope.
      ...(this.autoShare ? { autoShare: true } : {}),
    },
  );
  readonly estimate = query(Preview, () =>
    this.input ? { input: this.input, content: session.can('CONTENT_READ') } : null,
  );
  readonly preview = $derived(this.estimate.data?.previewExpedition.preview);

  constructor() {
    const capture = () => ({ kind: this.kind, way: this.way, target: this.target, path: this.path });
    keepDraft('expedition', capture, (kept) => Object.assign(this, kept));
  }

  /**
   * Sets the target, or extends the path to the hex in a straight line. Picking the path's last hex removes
   * it.
   */
  pick(hex: Hex, from: Hex | null): void {
    if (this.way === 'target') this.target = hex;
    else if (sameHex(hex, this.goal)) this.stepBack();
    else {
      const last = this.goal ?? from;
      this.path = [...this.path, ...(last ? lineTo(last, hex) : [hex])];
    }
  }

  stepBack(): void {
    this.path = this.path.slice(0, -1);
  }

  clear(): void {
    this.target = undefined;
    this.path = [];
  }
}
