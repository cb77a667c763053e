/** Keeps a keyboard user's place when the control that they are on goes away. */
import { on } from 'svelte/events';

const PLACES = '.map, section, aside, form, ul, dialog, main';

function ancestorsOf(element: HTMLElement): HTMLElement[] {
  return element.parentElement ? [element.parentElement, ...ancestorsOf(element.parentElement)] : [];
}

/**
 * When the focused control is removed or disabled, the part of the page that held it takes the focus. Never a
 * neighbouring button, which a second Enter would press. Returns the function that stops this.
 */
export function catchLostFocus(): () => void {
  let held: { control: HTMLElement; within: HTMLElement[] } | undefined;
  // Deferred, so that a dialog or a component that moves the focus itself goes first.
  const observer = new MutationObserver(() => setTimeout(recover));

  function recover(): void {
    if (!held) return;
    const { control, within } = held;
    const isGone = !control.isConnected || control.matches(':disabled');
    if (!isGone || ![document.body, control].includes(document.activeElement as HTMLElement)) return;
    const place = within.find((it) => it.isConnected && it.matches(PLACES)) ?? document.querySelector('main');
    const target = place?.querySelector<HTMLElement>(':scope > [role=application]') ?? place;
    if (target && !target.hasAttribute('tabindex')) target.tabIndex = -1;
    target?.focus({ preventScroll: true });
  }

  const stop = on(document, 'focusin', ({ target }) => {
    if (!(target instanceof HTMLElement)) return;
    held = { control: target, within: ancestorsOf(target) };
    observer.disconnect();
    observer.observe(target, { attributeFilter: ['disabled'] });
    for (const ancestor of held.within) observer.observe(ancestor, { childList: true });
  });
  return () => {
    stop();
    observer.disconnect();
  };
}
