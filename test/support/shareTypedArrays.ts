// Native modules such as onnxruntime-node make their arrays outside jest's sandbox, and check them inside it.
import { runInThisContext } from 'node:vm';

globalThis.Float32Array = runInThisContext('Float32Array');
