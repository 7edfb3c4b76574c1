// The process that `startSandbox` forks. Its first message starts the shop, and later ones name a variant.
import { ShopSandbox, ShopSandboxOptions } from './ShopSandbox';

let sandbox: ShopSandbox | undefined;

async function handle(options: ShopSandboxOptions): Promise<unknown> {
  if (sandbox) return sandbox.switchVariant(options.variant!);
  sandbox = new ShopSandbox(options);
  return sandbox.start();
}

function exit(): void {
  (sandbox ?? process).exit(0);
}

process.on('message', async (options: ShopSandboxOptions) => {
  const reply = await handle(options).then(
    result => ({ result }),
    error => ({ error: error.message }),
  );
  if (process.connected) process.send!({ type: 'reply', ...reply });
});

// When the parent is killed, the channel closes, or a message to it fails.
for (const event of ['disconnect', 'error', 'SIGINT', 'SIGTERM', 'SIGHUP'])
  process.on(event, exit);
