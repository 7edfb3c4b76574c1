import { json } from 'node:stream/consumers';
import { LocalServer, serve } from '@faultline/test-support';

/** Text for the model to write, an HTTP status to fail with, or a reply in full. */
export type ScriptedReply = string | number | FullReply;
type FullReply = {
  text?: string;
  stopReason?: string;
  body?: unknown;
  status?: number;
  headers?: Record<string, string>;
  stalls?: true;
};

const USAGE = { input_tokens: 1000, output_tokens: 200 };

export interface MessagesRequest {
  apiKey?: string;
  path?: string;
  body: {
    model: string;
    messages: { role: string; content: string }[];
    output_config: { format: { schema: object } };
  };
}

/** A local stand-in for Anthropic's Messages API. The script's last reply repeats. */
export class MessagesStandIn {
  requests: MessagesRequest[] = [];
  private script: ScriptedReply[] = [];
  private server!: LocalServer;

  static async start(): Promise<MessagesStandIn> {
    const standIn = new MessagesStandIn();
    standIn.server = await serve(async (request, response) => {
      const apiKey = request.headers.authorization?.replace('Bearer ', '');
      standIn.requests.push({
        apiKey,
        path: request.url,
        body: (await json(request)) as MessagesRequest['body'],
      });
      const reply =
        standIn.script.length > 1 ? standIn.script.shift()! : standIn.script[0];
      if (typeof reply === 'object' && reply.stalls) return;
      const { status = 200, headers = { 'retry-after-ms': '1' } }: FullReply =
        typeof reply === 'object' ? reply : {};
      response.writeHead(typeof reply === 'number' ? reply : status, {
        'content-type': 'application/json',
        ...headers,
      });
      // A careless gateway repeats the key in its errors.
      response.end(
        JSON.stringify(
          typeof reply === 'number'
            ? {
                type: 'error',
                error: { type: 'api_error', message: `Refused for ${apiKey}` },
              }
            : messageOf(reply),
        ),
      );
    });
    return standIn;
  }

  get url(): string {
    return this.server.url;
  }

  play(...script: ScriptedReply[]): void {
    this.script = script;
    this.requests = [];
  }

  close(): Promise<void> {
    return this.server.close();
  }
}

function messageOf(reply: string | FullReply): unknown {
  const {
    text,
    stopReason = 'end_turn',
    body,
  }: FullReply = typeof reply === 'string' ? { text: reply } : reply;
  return (
    body ?? {
      id: 'msg_1',
      type: 'message',
      role: 'assistant',
      content: text === undefined ? [] : [{ type: 'text', text }],
      stop_reason: stopReason,
      usage: USAGE,
    }
  );
}
