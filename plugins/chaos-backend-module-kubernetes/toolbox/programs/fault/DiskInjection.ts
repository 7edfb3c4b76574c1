import { randomBytes } from 'node:crypto';
import { FileHandle, open, rm, statfs } from 'node:fs/promises';
import { dirname } from 'node:path';
import { Injection, Proof } from './Injection';

const MIB = 1024 * 1024;
const SYNC_EVERY_MIB = 16;
/** The kubelet begins to evict other pods when less than this is free. */
const NODE_RESERVE = 0.15;

/** One file in one of the pod's volumes, as large as was asked or as the volume allows. */
export class DiskInjection implements Injection {
  #handle?: FileHandle;

  constructor(
    private readonly file: string,
    private readonly spec: { megabytes: number; onNodeDisk: boolean },
    private readonly reserve = NODE_RESERVE,
  ) {}

  async start(_endsAt: number, signal: AbortSignal): Promise<void> {
    const { megabytes, onNodeDisk } = this.spec;
    const { bavail, blocks, bsize } = await statfs(dirname(this.file));
    if (
      onNodeDisk &&
      bavail * bsize - megabytes * MIB < blocks * bsize * this.reserve
    ) {
      throw new Error(
        `${megabytes} MiB would leave less than ${
          this.reserve * 100
        }% of the node's disk free. Ask for less.`,
      );
    }
    const block = randomBytes(MIB); // A file system could compress zeros away.
    const handle = await open(this.file, 'wx');
    this.#handle = handle;
    // Without a name, it is freed when this process dies, so a persistent volume can never keep it.
    // An emptyDir on disk has no size but what the kubelet counts by name, and goes with its pod.
    if (!onNodeDisk) await rm(this.file);
    try {
      for (let written = 1; written <= megabytes; written++) {
        signal.throwIfAborted();
        await handle.writeFile(block);
        // Unwritten pages count against the pod's memory limit.
        if (written % SYNC_EVERY_MIB === 0) await handle.datasync();
      }
    } catch (error) {
      if (
        !['ENOSPC', 'EDQUOT'].includes(
          (error as NodeJS.ErrnoException).code ?? '',
        )
      )
        throw error;
    }
  }

  async prove(): Promise<Proof> {
    const { size, nlink } = await this.#handle!.stat();
    if (this.spec.onNodeDisk && nlink === 0)
      throw new Error('The file was deleted by something else.');
    const { bavail, bsize } = await statfs(dirname(this.file));
    return {
      evidence: `A file of ${Math.round(
        size / MIB,
      )} MiB is in the volume, which has ${Math.round(
        (bavail * bsize) / MIB,
      )} MiB free.`,
    };
  }

  async stop(): Promise<string> {
    await this.#handle?.close();
    await rm(this.file, { force: true });
    return 'The file is no longer in the volume.';
  }
}
