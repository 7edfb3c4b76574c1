const TIMEOUT_MS = 10_000;

/** One request that follows no redirect. Its error names the address and the cause. */
export async function fetchText(
  url: string,
  signal: AbortSignal,
  init: RequestInit = {},
): Promise<{ status: number; body: string }> {
  try {
    const response = await fetch(url, {
      ...init,
      redirect: 'manual',
      signal: AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]),
    });
    return { status: response.status, body: await response.text() };
  } catch (error) {
    signal.throwIfAborted();
    const { name, cause } = error as Error & { cause?: { code?: string } };
    throw new Error(
      `${new URL(url).origin} gave no answer (${cause?.code ?? name}).`,
    );
  }
}
