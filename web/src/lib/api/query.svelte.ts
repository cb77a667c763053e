import type { TadaDocumentNode } from 'gql.tada';
import { untrack } from 'svelte';
import { request } from './client.svelte';
import { asApiError, type ApiError } from './errors';
import { onInvalidate } from './events';

export interface Loadable<Data> {
  /** Undefined until the first response for the current variables. It keeps its value during a refetch. */
  readonly data: Data | undefined;
  readonly error: ApiError | undefined;
  readonly loading: boolean;
  refetch(): Promise<void>;
}

/** A query result that is kept up to date. Create it during component setup: it ends with the component. */
class LiveQuery<Data, Variables> implements Loadable<Data> {
  data = $state.raw<Data>();
  error = $state.raw<ApiError>();
  loading = $state(true);
  #variables: Variables | null = null;
  #latestLoadId = 0;

  constructor(
    variables: () => Variables | null,
    private readonly read: (variables: Variables, previous: Data | undefined) => Promise<Data>,
  ) {
    // Variables are compared by value, so that a new but equal object does not clear the screen.
    const key = $derived(JSON.stringify(variables()));
    $effect(() => {
      this.#variables = JSON.parse(key);
      this.data = this.error = undefined;
      untrack(this.refetch);
      const stop = onInvalidate(this.refetch);
      return () => {
        stop();
        this.#latestLoadId++;
      };
    });
  }

  refetch = (): Promise<void> => this.load(this.read);

  /** Responses may arrive out of order, so all but the latest load's are ignored. */
  async load(read: (variables: Variables, previous: Data | undefined) => Promise<Data>): Promise<void> {
    const loadId = ++this.#latestLoadId;
    this.loading = this.#variables !== null;
    if (this.#variables === null) return;
    try {
      const data = await read(this.#variables, this.data);
      if (loadId !== this.#latestLoadId) return;
      // Keep the old object if nothing changed, so that a form filled from it does not lose what was typed.
      if (JSON.stringify(data) !== JSON.stringify(this.data)) this.data = data;
      this.error = undefined;
    } catch (error) {
      if (loadId !== this.#latestLoadId) return;
      this.error = asApiError(error);
    }
    this.loading = false;
  }
}

/** A query that is refetched when its variables change, and on `invalidate`. Null variables pause it. */
export function query<Data, Variables>(
  document: TadaDocumentNode<Data, Variables>,
  variables: () => NoInfer<Variables> | null = () => ({}) as Variables,
): Loadable<Data> {
  return new LiveQuery(variables, (values) => request(document, values));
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
  /** Undefined unless the query selects `totalCount`. */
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
  async function appendPage(values: Variables, pages?: Pages<Node>): Promise<Pages<Node>> {
    const page = pick(await request(document, { ...values, after: pages?.next ?? null }));
    return {
      nodes: [...(pages?.nodes ?? []), ...(page?.nodes ?? [])],
      count: (pages?.count ?? 0) + 1,
      next: page?.pageInfo.hasNextPage ? page.pageInfo.endCursor : null,
      totalCount: page?.totalCount,
    };
  }

  async function readPages(values: Variables, count: number): Promise<Pages<Node>> {
    let pages = await appendPage(values);
    while (pages.next && pages.count < count) pages = await appendPage(values, pages);
    return pages;
  }

  // Counted apart from the pages shown, because a refetch may supersede the request for the next page.
  let pageCount = 1;
  const live = new LiveQuery<Pages<Node>, Variables>(variables, (values, shown) =>
    readPages(values, shown ? pageCount : (pageCount = 1)),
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
      pageCount = live.data.count + 1;
      await (live.loading ? live.refetch() : live.load(appendPage));
    },
  };
}

const POLL_MS = 20_000;

/** For a list that strangers change, of which no stream tells. Call it during component setup. */
export function poll(list: Loadable<unknown>): void {
  $effect(() => {
    const timer = setInterval(() => document.hidden || list.refetch(), POLL_MS);
    return () => clearInterval(timer);
  });
}
