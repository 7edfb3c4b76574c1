import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type * as Runtime from 'onnxruntime-web';
import { RateModel, seededNormals } from './RateModel';
import { POINTS, PROFILES } from './shapes';

/** The decoder's inputs, as the training ordered them. */
interface Inputs {
  latent: number;
  profiles: string[];
  faults: string[];
}

/** Throws if the runtime or the model cannot be loaded. */
export async function loadTimeVae(): Promise<RateModel> {
  // Hidden from bundlers, since the runtime finds its WebAssembly beside its own file.
  const load = createRequire(__filename);
  const { env, InferenceSession, Tensor }: typeof Runtime =
    load('onnxruntime-web');
  // More would start workers, which keep the process alive.
  env.wasm.numThreads = 1;
  const folder = join(
    dirname(load.resolve('@faultline/workload/package.json')),
    'model',
  );
  const inputs: Inputs = JSON.parse(
    await readFile(join(folder, 'inputs.json'), 'utf8'),
  );
  const session = await InferenceSession.create(
    await readFile(join(folder, 'decoder.onnx')),
    { logSeverityLevel: 3 },
  );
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
