import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type * as Runtime from 'onnxruntime-node';
import { RateModel, seededNormals } from './RateModel';
import { POINTS, PROFILES } from './shapes';

/** The decoder's inputs, as the training ordered them. */
interface Inputs {
  latent: number;
  profiles: string[];
  faults: string[];
}

/** Throws where onnxruntime-node is not installed, or has no binary for this machine. */
export async function loadTimeVae(): Promise<RateModel> {
  // Hidden from bundlers, since the runtime is native code and optional.
  const load = createRequire(__filename);
  process.env.ORT_DISABLE_TELEMETRY = '1';
  const { InferenceSession, Tensor }: typeof Runtime = load('onnxruntime-node');
  const folder = join(
    dirname(load.resolve('@faultline/workload/package.json')),
    'model',
  );
  const inputs: Inputs = JSON.parse(
    await readFile(join(folder, 'inputs.json'), 'utf8'),
  );
  const session = await InferenceSession.create(join(folder, 'decoder.onnx'), {
    intraOpNumThreads: 1,
    interOpNumThreads: 1,
    logSeverityLevel: 3,
  });
  const row = (values: number[]): Runtime.Tensor =>
    new Tensor('float32', values, [1, values.length]);
  return {
    name: 'timevae',
    async draw({ profile, seed, fault }) {
      const normals = seededNormals(seed, inputs.latent + POINTS);
      const { rps } = await session.run({
        latent: row(normals.slice(0, inputs.latent)),
        noise: row(normals.slice(inputs.latent)),
        profile: row(inputs.profiles.map(name => Number(name === profile))),
        fault: row(
          inputs.faults.map(name =>
            name === fault ? PROFILES[profile].faultWeight : 0,
          ),
        ),
      });
      return Array.from(rps.data as Float32Array);
    },
  };
}
