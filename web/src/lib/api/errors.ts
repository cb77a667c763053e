/** Error codes that are temporary: the same request may succeed if it is retried. */
const RETRYABLE_CODES = ['NETWORK', 'UNAVAILABLE'];

export class ApiError extends Error {
  /**
   * @param code The server's error code, or NETWORK when it did not answer.
   * @param field The path of the input at fault, when a mutation was refused.
   */
  constructor(
    readonly code: string,
    message: string,
    readonly field: readonly string[] | null = null,
  ) {
    super(message);
  }

  get isOutage(): boolean {
    return RETRYABLE_CODES.includes(this.code);
  }
}

export function fromGraphQL(error: { message: string; extensions?: Record<string, unknown> }): ApiError {
  return new ApiError(String(error.extensions?.code ?? 'UNKNOWN'), inPlainWords(error.message));
}

export function asApiError(error: unknown): ApiError {
  if (error instanceof ApiError) return error;
  return new ApiError('UNKNOWN', error instanceof Error ? error.message : String(error));
}

/** GraphQL's own complaint about a variable is written for programmers. */
function inPlainWords(message: string): string {
  if (!message.startsWith("Variable '$")) return message;
  return /\b(Int|Amount|Float)\b/.test(message)
    ? 'That number is too large, or is not a whole number.'
    : 'One of the values is missing, or is not valid.';
}
