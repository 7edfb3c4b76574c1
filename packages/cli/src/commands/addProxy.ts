import { InputError } from '@backstage/errors';
import { ProxyHost, serveControl, tokenDigest } from '@faultline/proxy';
import { Command } from 'commander';
import { readSweepFile } from '../inputs/readSweepFile';
import { Terminal } from '../Terminal';

const SHORTEST_TOKEN = 16;
const DRAIN_MS = 5000;

async function runProxy(path: string, terminal: Terminal): Promise<void> {
  const token = terminal.streams.env.FAULTLINE_PROXY_TOKEN?.trim() ?? '';
  if (token.length < SHORTEST_TOKEN)
    throw new InputError(
      `Set FAULTLINE_PROXY_TOKEN to a secret of at least ${SHORTEST_TOKEN} characters, and give the portal the same under runners.proxy.token.`,
    );
  const { edges, control: at } = await readSweepFile(path);
  const host = await ProxyHost.start(edges);
  try {
    const control = await serveControl(
      { ...at, digest: tokenDigest(token) },
      request => host.answer(request),
    ).catch(({ code }) => {
      throw new InputError(
        `The control port cannot listen on ${at.host}:${at.port} (${code}). Set another under "control" in ${path}.`,
      );
    });
    terminal.progress(
      `Carrying ${edges.length} edges. The control port is ${at.host}:${control.port}.`,
    );
    await new Promise<void>(done => terminal.streams.onInterrupt(done));
    await control.close();
  } finally {
    await host.close(DRAIN_MS);
  }
}

export function addProxy(program: Command, terminal: Terminal): void {
  program
    .command('proxy')
    .description("carry calls between hosts, for a portal's sweeps and drills")
    .requiredOption('--file <file>', 'the edges, as for "sweep --file"')
    .action(({ file }: { file: string }) => runProxy(file, terminal));
}
