import { ApiError, asApiError, invalidate } from '$lib/api';

/** Awaits a request that makes the first world, and then moves on to whichever world there is. */
export async function asFirstWorld<T>(request: Promise<T>): Promise<T> {
  try {
    return await request;
  } catch (error) {
    if (asApiError(error).code !== 'CONFLICT') throw error;
    throw new ApiError('CONFLICT', 'Someone has just made a world, so that one is kept.');
  } finally {
    invalidate();
  }
}
