import { once } from 'node:events';
import { createServer } from 'node:http';
import { AddressInfo } from 'node:net';

/** A service that costs almost nothing, and answers 500 while its hook holds a fault. */
export class HookedService {
  url = '';
  /** When the last fault was removed. */
  removedAt = 0;
  private fault?: { id: string; name: string; expiresAt: string };
  private readonly answered = { 200: 0, 500: 0 };
  private readonly server = createServer(({ method, url = '' }, response) => {
    if (url.startsWith('/chaos'))
      response.end(this.hook(method!, url.split('/')[3]));
    else if (url === '/metrics') response.end(this.metrics());
    else {
      response.statusCode = this.fault ? 500 : 200;
      this.answered[response.statusCode as 200 | 500]++;
      response.end();
    }
  });

  async start(): Promise<void> {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${
      (this.server.address() as AddressInfo).port
    }`;
  }

  private hook(method: string, id: string): string {
    if (method === 'PUT')
      this.fault = {
        id,
        name: 'fail',
        expiresAt: new Date(Date.now() + 60_000).toISOString(),
      };
    if (method === 'DELETE' && this.fault)
      [this.fault, this.removedAt] = [undefined, Date.now()];
    return JSON.stringify({
      supported: ['fail'],
      active: this.fault ? [this.fault] : [],
    });
  }

  private metrics(): string {
    const lines = Object.entries(this.answered).map(
      ([status, count]) => `http_requests_total{status="${status}"} ${count}\n`,
    );
    return `# TYPE http_requests_total counter\n${lines.join('')}`;
  }
}
