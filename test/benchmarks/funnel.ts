// The funnel of a local model, with its replies held to the constraints' schema and without.
// Argument: the address of a llama.cpp server, such as http://127.0.0.1:8080.
import { json } from 'node:stream/consumers';
import { Funnel, Proposal } from '@faultline/plugin-chaos-common';
import { LocalServer, serve } from '@faultline/test-support';
import { merge } from 'lodash';
import { runCommand } from '../lab/programs';
import { Portal } from '../support/portal';
import { quickDrills } from '../support/quickDrills';
import { startSandbox } from '../support/sandbox';

const REQUESTS = [
  { entityRef: 'cart' },
  { entityRef: 'checkout', question: 'What if payment is slow at peak?' },
  { entityRef: 'product-catalog' },
  { entityRef: 'recommendation', question: 'What if one replica is killed?' },
];

interface MessagesRequest {
  system: string;
  messages: object[];
  max_tokens: number;
  output_config: { format: { schema: object } };
}

/** llama.cpp's own Messages API ignores the schema, so requests go through its chat API. */
function serveRelay(
  url: string,
  enforcesSchema: boolean,
): Promise<LocalServer> {
  return serve(async (request, response) => {
    const body = (await json(request)) as MessagesRequest;
    const { schema } = body.output_config.format;
    const reply = await fetch(`${url}/v1/chat/completions`, {
      method: 'POST',
      body: JSON.stringify({
        messages: [
          {
            role: 'system',
            content: `${body.system}\n\nThe schema: ${JSON.stringify(schema)}`,
          },
          ...body.messages,
        ],
        max_tokens: body.max_tokens,
        json_schema: enforcesSchema ? schema : undefined,
        seed: 1,
      }),
    });
    const { choices, usage, error } = await reply.json();
    response.writeHead(reply.status, { 'content-type': 'application/json' });
    response.end(
      JSON.stringify(
        error ?? {
          content: [{ type: 'text', text: choices[0].message.content }],
          stop_reason:
            choices[0].finish_reason === 'length' ? 'max_tokens' : 'end_turn',
          usage: {
            input_tokens: usage.prompt_tokens,
            output_tokens: usage.completion_tokens,
          },
        },
      ),
    );
  });
}

async function measure(portal: Portal): Promise<Funnel> {
  await portal.offered({
    service: 'checkout',
    fault: 'partition',
    dependency: 'payment',
  });
  for (const request of REQUESTS) {
    const { title, proposer, attempts, blockers } = await portal.call<Proposal>(
      '/proposals',
      { ...request, seed: 1 },
    );
    console.log(`${title}, by ${proposer}, with ${blockers.length} blockers`);
    for (const { reached, problems } of attempts)
      console.log(`  ${reached}: ${problems[0] ?? ''}`);
  }
  return portal.call<Funnel>('/funnel');
}

runCommand(async () => {
  const url = process.argv[2];
  if (!url) throw new Error('Give the address of a llama.cpp server.');
  const sandbox = await startSandbox();
  try {
    for (const enforcesSchema of [true, false]) {
      const relay = await serveRelay(url, enforcesSchema);
      const anthropic = {
        apiKey: 'none',
        model: 'local',
        baseUrl: relay.url,
        maxTokens: 400,
        timeoutSeconds: 85,
      };
      const portal = await Portal.start({
        config: merge(quickDrills(sandbox), {
          chaos: { generation: { anthropic } },
        }),
      });
      try {
        const { proposers } = await measure(portal);
        console.log(
          `${enforcesSchema ? 'With' : 'Without'} the schema: ${JSON.stringify(
            proposers,
          )}`,
        );
      } finally {
        await portal.stop();
        await relay.close();
      }
    }
  } finally {
    await sandbox.stop();
  }
});
