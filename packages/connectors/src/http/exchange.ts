import http, { IncomingHttpHeaders } from 'node:http';
import https, { RequestOptions } from 'node:https';

export interface HttpReply {
  status: number;
  headers: IncomingHttpHeaders;
  body: Buffer;
}

export class ReplyTooLargeError extends Error {}

/** One request and its whole reply. It follows no redirect. */
export function exchange(
  url: URL,
  options: RequestOptions & {
    body?: string;
    maxBytes: number;
    repeatable: boolean;
  },
): Promise<HttpReply> {
  return new Promise((resolve, reject) => {
    let answered = false;
    const transport = url.protocol === 'https:' ? https : http;
    const request = transport.request(url, options, response => {
      answered = true;
      const chunks: Buffer[] = [];
      let size = 0;
      response.on('error', reject);
      response.on('data', (chunk: Buffer) => {
        size += chunk.length;
        chunks.push(chunk);
        if (size > options.maxBytes) {
          reject(new ReplyTooLargeError());
          request.destroy();
        }
      });
      response.on('end', () =>
        resolve({
          status: response.statusCode!,
          headers: response.headers,
          body: Buffer.concat(chunks),
        }),
      );
    });
    request.on('error', (error: NodeJS.ErrnoException) => {
      // The server closed a kept-alive connection just as we used it again.
      const stale =
        request.reusedSocket && !answered && error.code === 'ECONNRESET';
      if (stale && options.repeatable) resolve(exchange(url, options));
      else reject(error);
    });
    request.end(options.body);
  });
}
