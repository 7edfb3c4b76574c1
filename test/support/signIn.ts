import { Sources } from '@faultline/plugin-chaos-common';
import { waitFor } from '@faultline/test-support';

/** Gives the guest's token. */
export async function signIn(url: string): Promise<string> {
  const reply = await fetch(`${url}/api/auth/guest/refresh`, {
    headers: { 'X-Requested-With': 'XMLHttpRequest' },
  });
  return (await reply.json()).backstageIdentity.token;
}

/** A portal answers before it has read its traces and incidents, and then ranks and offers without them. */
export async function untilSourcesTried(
  url: string,
  token: string,
): Promise<void> {
  await waitFor(
    'a first read of the sources',
    async () => {
      const reply = await fetch(`${url}/api/chaos/topology/sources`, {
        headers: { authorization: `Bearer ${token}` },
      });
      const { items }: Sources = await reply.json();
      return items.every(
        ({ kind, state }) => kind === 'catalog' || state !== 'pending',
      );
    },
    { intervalMs: 250, timeoutMs: 120_000 },
  );
}
