import { LocalServer, serve } from '@faultline/test-support';
import { IncomingHttpHeaders, ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';

export interface SeenRequest {
  method: string;
  path: string;
  /** From the URL, or from a form. */
  query: URLSearchParams;
  headers: IncomingHttpHeaders;
  body: string;
}

const open: LocalServer[] = [];

afterEach(() => Promise.all(open.splice(0).map(server => server.close())));

/** A service for one test. What `answer` returns is sent as JSON; without that, it replies or stalls by itself. */
export async function standIn(
  answer: (request: SeenRequest, response: ServerResponse) => unknown,
): Promise<{ url: string; requests: SeenRequest[] }> {
  const requests: SeenRequest[] = [];
  const server = await serve(async (incoming, response) => {
    const { pathname: path, search } = new URL(incoming.url!, server.url);
    const { method = '', headers } = incoming;
    const body = await text(incoming);
    const isForm = headers['content-type']?.includes('form');
    const query = new URLSearchParams(isForm ? body : search);
    const request = { method, path, query, headers, body };
    requests.push(request);
    const reply = answer(request, response);
    if (reply !== undefined && reply !== response)
      response.end(JSON.stringify(reply));
  });
  open.push(server);
  return { url: server.url, requests };
}
