import { InputError } from '@backstage/errors';
import {
  MAX_INCIDENT_CSV_BYTES,
  ownColumns,
  ownSeverities,
  parsePairs,
  readAsyncFacts,
  readIncidentCsv,
  readTraces,
} from '@faultline/connectors';
import { counted } from '@faultline/core';
import {
  IncidentHints,
  MAX_UPLOAD_BYTES,
  UploadKind,
} from '@faultline/plugin-chaos-common';
import { finished, PassThrough, Readable } from 'node:stream';
import { buffer, text } from 'node:stream/consumers';
import { ReadableStream } from 'node:stream/web';
import { Analysis } from '../platform/Analysis';
import { incidentSnapshot } from './incidents/incidentSource';
import { Snapshot } from './Source';
import { traceSnapshot } from './traceSource';

const MEBIBYTE = 1024 ** 2;
const MAX_BYTES: Record<UploadKind, number> = {
  traces: MAX_UPLOAD_BYTES,
  incidents: MAX_INCIDENT_CSV_BYTES,
  async: MEBIBYTE,
};

export interface Upload extends IncidentHints {
  kind: UploadKind;
  name: string;
  /** As the request announces it. */
  bytes?: number;
}

function checkSize({ kind, name }: Upload, bytes: number): void {
  if (bytes <= MAX_BYTES[kind]) return;
  throw new InputError(
    `${name} is over the limit of ${
      MAX_BYTES[kind] / MEBIBYTE
    } MiB for ${kind} files. Split it, or name it in the backend's configuration.`,
  );
}

async function* limited(
  body: AsyncIterable<Uint8Array>,
  upload: Upload,
): AsyncIterable<Uint8Array> {
  let bytes = 0;
  for await (const chunk of body) {
    bytes += chunk.length;
    checkSize(upload, bytes);
    yield chunk;
  }
}

export async function parseUpload(
  body: ReadableStream<Uint8Array>,
  upload: Upload,
): Promise<Snapshot> {
  const {
    kind,
    name,
    dateOrder,
    timeZone,
    columns = '',
    severities = '',
  } = upload;
  const content = limited(body, upload);
  if (kind === 'traces')
    return traceSnapshot(await readTraces(content, { name }));
  if (kind === 'incidents') {
    return incidentSnapshot(
      readIncidentCsv(await buffer(content), {
        dateOrder,
        timeZone,
        columns: ownColumns(parsePairs([columns])),
        severities: ownSeverities(parsePairs([severities])),
      }),
    );
  }
  const facts = readAsyncFacts([{ name, text: await text(content) }]);
  const topics = new Set(facts.uses.map(({ topic }) => topic));
  return {
    parts: { asyncFacts: [facts] },
    summary: `${counted(topics.size, 'topic')}, ${counted(
      facts.dependencies.length,
      'listed edge',
    )}`,
    warnings: facts.warnings,
  };
}

/** Throws an InputError with the cause if the file is wrong, truncated or too large. */
export async function readUpload(
  body: Readable,
  upload: Upload,
  analysis: Analysis,
): Promise<Snapshot> {
  checkSize(upload, upload.bytes ?? 0);
  // The connection has to outlive a refusal, which is sent over it.
  const copy = body.pipe(new PassThrough().on('error', () => {}));
  finished(body, error => error && copy.destroy(error));
  try {
    return await analysis.read(parseUpload, [
      ReadableStream.from(copy),
      upload,
    ]);
  } finally {
    body.unpipe(copy);
    copy.destroy();
  }
}
