import { asApiError } from '$lib/api';

type Tone = 'good' | 'bad';

interface Question {
  title: string;
  message?: string;
  /** The label of the confirm button. Null for a notice, which has none. */
  action?: string | null;
  danger?: boolean;
}

export const notifications = $state({
  toasts: [] as { id: number; message: string; tone: Tone }[],
  question: null as (Question & { answer(agreed: boolean): void }) | null,
});
let lastId = 0;

export function toast(message: string, tone: Tone = 'good'): void {
  const id = ++lastId;
  notifications.toasts.push({ id, message, tone });
  setTimeout(() => dismiss(id), tone === 'bad' ? 10_000 : 5000);
}

export function dismiss(id: number): void {
  notifications.toasts = notifications.toasts.filter((each) => each.id !== id);
}

/** Runs an action, and reports its failure in a toast. */
export async function attempt<T>(action: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await action();
  } catch (error) {
    toast(asApiError(error).message, 'bad');
  }
}

export function confirm(question: Question): Promise<boolean> {
  notifications.question?.answer(false);
  return new Promise((resolve) => {
    notifications.question = {
      ...question,
      answer(agreed) {
        notifications.question = null;
        resolve(agreed);
      },
    };
  });
}
