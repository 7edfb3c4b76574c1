import { Answer, Sending } from '../transports/Answer';
import { Http2Sender } from '../transports/Http2Sender';
import { LoadTarget } from '../transports/LoadTarget';

const PREFIX_BYTES = 5;
const CODES =
  'OK CANCELLED UNKNOWN INVALID_ARGUMENT DEADLINE_EXCEEDED NOT_FOUND ALREADY_EXISTS PERMISSION_DENIED RESOURCE_EXHAUSTED FAILED_PRECONDITION ABORTED OUT_OF_RANGE UNIMPLEMENTED INTERNAL UNAVAILABLE DATA_LOSS UNAUTHENTICATED'.split(
    ' ',
  );
export const UNIMPLEMENTED = CODES.indexOf('UNIMPLEMENTED');
export const UNAUTHENTICATED = CODES.indexOf('UNAUTHENTICATED');
/** What a client makes of a proxy's HTTP status, by gRPC's own table. */
const CODE_OF_HTTP: Record<number, number> = {
  400: 13,
  401: 16,
  403: 7,
  404: 12,
  429: 14,
  502: 14,
  503: 14,
  504: 14,
};

export function describeCode(code: number): string {
  return `gRPC ${CODES[code] ?? code}`;
}

/** Sends one message. The answer's status is the gRPC code. */
export async function callGrpc(
  sender: Http2Sender,
  { options }: LoadTarget,
  message: Uint8Array,
  sending: Sending,
): Promise<Answer> {
  const prefix = Buffer.alloc(PREFIX_BYTES);
  prefix.writeUInt32BE(message.length, 1);
  const answer = await sender.send(
    {
      options: {
        ...options,
        headers: {
          ...options.headers,
          'content-type': 'application/grpc',
          te: 'trailers',
        },
      },
      body: Buffer.concat([prefix, message]),
    },
    sending,
  );
  if (answer.error) return answer;
  const code = answer.headers['grpc-status'] ?? CODE_OF_HTTP[answer.status!];
  return { ...answer, status: Number(code ?? CODES.indexOf('UNKNOWN')) };
}

/** The whole messages of a reply's body. None is compressed, since no encoding was offered. */
export function messagesIn(body: Buffer): Buffer[] {
  const messages: Buffer[] = [];
  for (let start = PREFIX_BYTES; start <= body.length; ) {
    const end = start + body.readUInt32BE(start - 4);
    if (end <= body.length) messages.push(body.subarray(start, end));
    start = end + PREFIX_BYTES;
  }
  return messages;
}
