/** Each tab has its own token, and an app opens the consent page in the app's tab. So the others offer theirs. */
import { prefix, session } from '$lib/api';

export interface Offer {
  name: string;
  token: string;
}

function onChannel(listen: (message: Offer | 'ask') => void): BroadcastChannel {
  const channel = new BroadcastChannel(`fogline-sign-in${prefix}`);
  channel.onmessage = ({ data }) => listen(data);
  return channel;
}

/** Call it during component setup. */
export function offerSignIn(): void {
  $effect(() => {
    const channel = onChannel((message) => {
      if (message === 'ask' && session.ready && session.character && session.can('KEYS'))
        channel.postMessage({ name: session.character.name, token: session.token });
    });
    return () => channel.close();
  });
}

/** Call it during component setup. The list fills as tabs answer. */
export function offeredSignIns(): Offer[] {
  const offers = $state<Offer[]>([]);
  $effect(() => {
    const channel = onChannel((message) => {
      if (message !== 'ask' && !offers.some(({ token }) => token === message.token)) offers.push(message);
    });
    channel.postMessage('ask');
    return () => channel.close();
  });
  return offers;
}
