import { parse, Writer } from 'protobufjs';

export interface WrittenSeries {
  /** With the metric's name as `__name__`. */
  labels: Record<string, string>;
  /** `timestamp` is in epoch milliseconds. */
  samples: { timestamp: number; value: number }[];
}

const WriteRequest = parse(`
  syntax = "proto3";
  message WriteRequest { repeated Series timeseries = 1; }
  message Series { repeated Label labels = 1; repeated Sample samples = 2; }
  message Label { string name = 1; string value = 2; }
  message Sample { double value = 1; int64 timestamp = 2; }
`).root.lookupType('WriteRequest');

/** A Snappy block that is one uncompressed literal. */
function asSnappy(bytes: Uint8Array): Buffer {
  const literal = Buffer.from([63 << 2, 0, 0, 0, 0]);
  literal.writeUInt32LE(bytes.length - 1, 1);
  return Buffer.concat([
    new Writer().uint32(bytes.length).finish(),
    literal,
    bytes,
  ]);
}

/** Stores series in a real Prometheus or VictoriaMetrics, for systems that the tests do not run. */
export async function remoteWrite(
  prometheusUrl: string,
  series: WrittenSeries[],
): Promise<void> {
  const timeseries = series.map(({ labels, samples }) => ({
    labels: Object.keys(labels)
      .sort()
      .map(name => ({ name, value: labels[name] })),
    samples,
  }));
  const reply = await fetch(`${prometheusUrl}/api/v1/write`, {
    method: 'POST',
    body: new Uint8Array(
      asSnappy(WriteRequest.encode({ timeseries }).finish()),
    ),
    signal: AbortSignal.timeout(30_000),
  });
  if (!reply.ok)
    throw new Error(`Prometheus refused the series: ${await reply.text()}`);
}
