import { ServerResponse } from 'node:http';

/** Each answer also pushes k6's buffered output along. */
const ASK_AGAIN_MS = 2000;

/** k6's users wait here between iterations, so the drill sets their pace, and they stop when it is gone. */
export class Turns {
  private readonly waiting = new Set<ServerResponse>();
  private given = 0;

  wait(response: ServerResponse): void {
    this.waiting.add(response);
    const timer = setTimeout(() => {
      if (this.waiting.delete(response)) response.writeHead(204).end();
    }, ASK_AGAIN_MS);
    response.on('close', () => {
      clearTimeout(timer);
      this.waiting.delete(response);
    });
  }

  /** Starts one iteration, if a user is free. */
  give(): boolean {
    const [user] = this.waiting;
    if (!user) return false;
    this.waiting.delete(user);
    user.end(String(this.given++));
    return true;
  }
}
