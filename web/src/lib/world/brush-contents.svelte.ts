import type { VariablesOf } from '$lib/api';
import type { EditTiles } from './operations';

export type Edit = VariablesOf<typeof EditTiles>['input']['tiles'][number];
type LayerAction = 'CLEAR' | 'SET' | null;

export const MAX_KINDS = 16;

/** The site, resources and creatures on the game master's brush. */
export class BrushContents {
  actions = $state<Record<'site' | 'resources' | 'creatures', LayerAction>>({
    site: null,
    resources: null,
    creatures: null,
  });
  entrance = $state<'SEALED' | 'OPEN' | null>(null);
  site = $state({ kind: 'ruin', name: '', concealed: false });
  resources = $state<NonNullable<Edit['resources']>>([{ kind: '', yieldBand: 'FAIR' }]);
  creatures = $state<NonNullable<Edit['creatures']>>([{ kind: '', density: 'COMMON', aggression: 'WARY' }]);

  toJSON() {
    const { actions, entrance, site, resources, creatures } = this;
    return { actions, entrance, site, resources, creatures };
  }

  /**
   * The fields of a tile edit. Each call has a new site key, so all the hexes given one result share one
   * site.
   */
  edit(): Partial<Edit> {
    const { site, resources, creatures } = this.actions;
    const key = `painted-${crypto.getRandomValues(new Uint32Array(2)).join('-')}`;
    return {
      ...(site && {
        site: site === 'SET' ? { ...this.site, kind: this.site.kind.trim(), key } : null,
      }),
      ...(this.entrance && { siteSealed: this.entrance === 'SEALED' }),
      ...(resources && { resources: resources === 'SET' ? this.resources : [] }),
      ...(creatures && { creatures: creatures === 'SET' ? this.creatures : [] }),
    };
  }
}
