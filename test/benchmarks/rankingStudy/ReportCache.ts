import { Variant } from '@faultline/example-shop';
import { DrillReport } from '@faultline/plugin-chaos-common';
import { repoPath } from '@faultline/test-support';
import { createHash } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { Target } from './Shop';

/** One variant's drill reports on disk, so that a run resumes and orders are replayed without drilling. */
export class ReportCache {
  private readonly folder: string;

  constructor(readonly seed: number, readonly variant: Variant) {
    const hash = createHash('sha256').update(JSON.stringify(variant));
    this.folder = repoPath(
      `.faultline/ranking-study/${seed}-${hash.digest('hex').slice(0, 8)}`,
    );
    mkdirSync(this.folder, { recursive: true });
    this.write(this.variantFile, variant);
  }

  get variantFile(): string {
    return join(this.folder, 'variant.json');
  }

  /** Every attempt on a target, oldest first. */
  attempts(target: Target): DrillReport[] {
    const file = this.fileOf(target);
    return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : [];
  }

  add(target: Target, report: DrillReport): void {
    this.write(this.fileOf(target), [...this.attempts(target), report]);
  }

  private fileOf({ service, dependency = 'itself' }: Target): string {
    return join(this.folder, `${service}.${dependency}.json`);
  }

  private write(file: string, content: object): void {
    const draft = `${file}.${process.pid}`;
    writeFileSync(draft, JSON.stringify(content));
    renameSync(draft, file);
  }
}
