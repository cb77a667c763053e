import type { TadaDocumentNode } from 'gql.tada';
import { untrack } from 'svelte';
import { asApiError, type ApiError } from './errors';
import { request } from './http.svelte';
import { onInvalidate } from './signals';

export interface Loadable<Data> {
  /** Undefined until the first answer for the present variables. Kept while it is read again. */
  readonly data: Data | undefined;
  readonly error: ApiError | undefined;
  readonly loading: boolean;
  refetch(): Promise<void>;
}

/** An answer that is kept up to date. Make it while a component starts: it lives as long as that does. */
class Live<Data, Variables> implements Loadable<Data> {
  data = $state.raw<Data>();
  error = $state.raw<ApiError>();
  loading = $state(true);
  #variables: Variables | null = null;
  #turn = 0;

  constructor(
    variables: () => Variables | null,
    private readonly read: (variables: Variables, previous: Data | undefined) => Promise<Data>,
  ) {
    // By value, so that an equal object made afresh does not clear the screen.
    const key = $derived(JSON.stringify(variables()));
    $effect(() => {
      this.#variables = JSON.parse(key);
      this.data = this.error = undefined;
      untrack(this.refetch);
      const stop = onInvalidate(this.refetch);
      return () => {
        stop();
        this.#turn++;
      };
    });
  }

  refetch = (): Promise<void> => this.load(this.read);

  /** Only the latest load counts, in whatever order the answers come. */
  async load(read: (variables: Variables, previous: Data | undefined) => Promise<Data>): Promise<void> {
    const turn = ++this.#turn;
    this.loading = this.#variables !== null;
    if (this.#variables === null) return;
    try {
      const data = await read(this.#variables, this.data);
      if (turn !== this.#turn) return;
      // An equal answer changes nothing, so that a form that started from it keeps what was typed.
      if (JSON.stringify(data) !== JSON.stringify(this.data)) this.data = data;
      this.error = undefined;
    } catch (error) {
      if (turn !== this.#turn) return;
      this.error = asApiError(error);
    }
    this.loading = false;
  }
}

/** A query that follows its variables, and is read again after any change. Null variables pause it. */
export function query<Data, Variables>(
  document: TadaDocumentNode<Data, Variables>,
  variables: () => NoInfer<Variables> | null = () => ({}) as Variables,
): Loadable<Data> {
  return new Live(variables, (given) => request(document, given));
}

interface Page<Node> {
  nodes: readonly Node[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
  totalCount?: number;
}

interface Pages<Node> {
  nodes: Node[];
  count: number;
  next: string | null;
  totalCount?: number;
}

export interface Paged<Node> extends Loadable<Node[]> {
  readonly hasMore: boolean;
  /** If the query selects it. */
  readonly totalCount: number | undefined;
  more(): Promise<void>;
}

/**
 * A connection, page by page. The query takes `$after: String`, and selects `nodes` and
 * `pageInfo { hasNextPage endCursor }` on the connection that `pick` finds. A null one counts as empty.
 */
export function paged<Data, Variables extends { after?: string | null }, Node>(
  document: TadaDocumentNode<Data, Variables>,
  pick: (data: Data) => Page<Node> | null | undefined,
  variables: () => NoInfer<Variables> | null = () => ({}) as Variables,
): Paged<Node> {
  async function extend(given: Variables, pages?: Pages<Node>): Promise<Pages<Node>> {
    const page = pick(await request(document, { ...given, after: pages?.next ?? null }));
    return {
      nodes: [...(pages?.nodes ?? []), ...(page?.nodes ?? [])],
      count: (pages?.count ?? 0) + 1,
      next: page?.pageInfo.hasNextPage ? page.pageInfo.endCursor : null,
      totalCount: page?.totalCount,
    };
  }

  async function readPages(given: Variables, count: number): Promise<Pages<Node>> {
    let pages = await extend(given);
    while (pages.next && pages.count < count) pages = await extend(given, pages);
    return pages;
  }

  // Kept apart from the pages shown, since a fresh reading may overtake the one for a next page.
  let wanted = 1;
  const live = new Live<Pages<Node>, Variables>(variables, (given, shown) =>
    readPages(given, shown ? wanted : (wanted = 1)),
  );
  return {
    get data() {
      return live.data?.nodes;
    },
    get error() {
      return live.error;
    },
    get loading() {
      return live.loading;
    },
    get hasMore() {
      return Boolean(live.data?.next);
    },
    get totalCount() {
      return live.data?.totalCount;
    },
    refetch: live.refetch,
    async more() {
      if (!live.data?.next) return;
      wanted = live.data.count + 1;
      await (live.loading ? live.refetch() : live.load(extend));
    },
  };
}
