import { watchAddress } from '$lib/api/address';

export const init = watchAddress;
