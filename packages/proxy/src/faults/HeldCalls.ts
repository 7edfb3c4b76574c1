import { Exchange } from '../exchanges/Exchange';

/** Calls that wait in the proxy. */
export class HeldCalls {
  readonly #releases = new Set<() => void>();

  /** Until the time is up, all are released or the caller leaves. Gives whether the time ran out. */
  hold(exchange: Exchange, ms?: number): Promise<boolean> {
    return new Promise(resolve => {
      let timer: NodeJS.Timeout | undefined;
      const release = (ranOut = false): void => {
        clearTimeout(timer);
        this.#releases.delete(release);
        resolve(ranOut);
      };
      // After a stall of this process, a caller's leaving is read first.
      if (ms !== undefined)
        timer = setTimeout(() => setImmediate(release, true), ms);
      this.#releases.add(release);
      exchange.ended.then(() => release());
    });
  }

  releaseAll(): void {
    this.#releases.forEach(release => release());
  }
}
