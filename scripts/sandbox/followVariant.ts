import { variantFile } from '@faultline/example-shop';
import { watchFile } from 'node:fs';
import { RunningSandbox } from './startSandbox';

/** Applies each edit of the variant's file to the running shop, and says how that went. */
export function followVariant(sandbox: RunningSandbox, variant: string): void {
  const file = variantFile(variant);
  watchFile(file, { interval: 1000, persistent: false }, () =>
    sandbox.switchVariant(file).then(
      () => console.error('Applied the changed variant.'),
      error =>
        console.error(`The changed variant was not applied: ${error.message}`),
    ),
  );
}
