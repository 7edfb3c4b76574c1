import { IncomingMessage } from 'node:http';
import type { V1Status } from '@kubernetes/client-node';
import { ClusterError } from './ClusterError';

const MAX_REPLY_BYTES = 64 * 1024 * 1024;

export async function readBody(reply: IncomingMessage): Promise<string> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of reply) {
    bytes += chunk.length;
    if (bytes > MAX_REPLY_BYTES)
      throw new Error('its reply is larger than 64 MiB');
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

export function refusal(status: number, body: string): ClusterError {
  let reason: string | undefined;
  try {
    reason = (JSON.parse(body) as V1Status).message;
  } catch {
    // A proxy in front of the API server answered, and its page may echo our headers.
  }
  return new ClusterError(
    `The cluster answered ${status}${reason ? `: ${reason}` : ''}`,
    status,
  );
}
