import { Scenario, SCENARIOS, SERVICE_KINDS } from '@faultline/core';
import { gremlinRunnerProvider } from '@faultline/plugin-chaos-backend-module-gremlin';
import { hookRunnerProvider } from '@faultline/plugin-chaos-backend-module-hook';
import { proxyRunnerProvider } from '@faultline/plugin-chaos-backend-module-hosts';
import {
  chaosMeshRunnerProvider,
  kubernetesRunnerProvider,
  litmusRunnerProvider,
} from '@faultline/plugin-chaos-backend-module-kubernetes';
import { sandboxRunnerProvider } from '@faultline/plugin-chaos-backend-module-sandbox';
import { toxiproxyRunnerProvider } from '@faultline/plugin-chaos-backend-module-toxiproxy';
import {
  BASIC_FAULT_TYPES,
  basicFaultSchema,
} from '@faultline/plugin-chaos-common';
import { FaultCapability, RunnerProvider } from '@faultline/plugin-chaos-node';
import { repoPath } from '@faultline/test-support';
import { execFileSync } from 'node:child_process';
import { z } from 'zod';

export const FAULTS_PAGE = repoPath('docs/faults.md');

export const RUNNERS: RunnerProvider[] = [
  kubernetesRunnerProvider,
  sandboxRunnerProvider,
  chaosMeshRunnerProvider,
  litmusRunnerProvider,
  proxyRunnerProvider,
  toxiproxyRunnerProvider,
  gremlinRunnerProvider,
  hookRunnerProvider,
];

const VERIFIED: Record<FaultCapability['verified'], string> = {
  real: 'run for real',
  contract: 'checked against the contract',
};
const AIM: Record<FaultCapability['on'], string> = {
  service: 'service',
  edge: 'edge',
  both: 'service or edge',
};

const code = (text: string): string => `\`${text}\``;
const link = ({ name }: RunnerProvider): string =>
  `[${name}](runners/${name}.md)`;

function table(header: string[], rows: string[][]): string {
  return [header, header.map(() => '---'), ...rows]
    .map(cells => `| ${cells.join(' | ')} |`)
    .join('\n');
}

function faultsByRunner(): string {
  const rows = BASIC_FAULT_TYPES.map(type => [
    code(type),
    ...RUNNERS.map(({ faults: { [type]: capability } }) =>
      capability ? VERIFIED[capability.verified] : '–',
    ),
  ]);
  return table(['Fault', ...RUNNERS.map(link)], rows);
}

function parameters(): string {
  const rows = basicFaultSchema.options.flatMap(option => {
    const { properties = {}, required = [] } = z.toJSONSchema(option);
    return Object.entries(
      properties as Record<string, z.core.JSONSchema.JSONSchema>,
    )
      .filter(([name]) => !['type', 'durationSeconds'].includes(name))
      .map(([name, { minimum, maximum, default: usual }]) => [
        code(option.shape.type.value),
        code(name),
        minimum === undefined ? 'text' : `${minimum} to ${maximum}`,
        String(usual ?? (required.includes(name) ? 'required' : 'none')),
      ]);
  });
  return table(['Fault', 'Parameter', 'Range', 'Default'], rows);
}

function scenarioRow([type, { label, needs, fault }]: [
  string,
  Scenario,
]): string[] {
  const settings = Object.entries(fault)
    .filter(([name]) => !['type', 'body'].includes(name))
    .map(([name, value]) => `${name} ${value}`);
  const aim = needs === 'agent' ? 'service' : 'edge';
  const able = RUNNERS.filter(({ faults }) =>
    ['both', aim].includes(faults[fault.type]?.on ?? ''),
  );
  return [
    code(type),
    label,
    aim === 'edge' ? `an edge to ${code(needs)}` : code(needs),
    [code(fault.type), ...settings].join(', '),
    able.map(({ name }) => name).join(', '),
  ];
}

function mechanisms(runner: RunnerProvider): string {
  const rows = Object.entries(runner.faults).map(([type, { on, how }]) => [
    code(type),
    AIM[on],
    how,
  ]);
  return `### ${link(runner)}\n\nPriority ${runner.priority}.\n\n${table(
    ['Fault', 'Aimed at', 'How'],
    rows,
  )}`;
}

/** The page on faults, from the schemas and from what each runner declares. */
export function renderFaultsPage(): string {
  const kinds = Object.entries(SERVICE_KINDS).map(([kind, types]) => [
    code(kind),
    types.map(code).join(', '),
  ]);
  const page = `# Faults

<!-- Written by \`npm run docs:faults\`. Change the runners' \`faults\` tables, not this file. -->

An experiment names a fault in the same words for every runner. Unless the environment or the experiment names a runner, Faultline takes the one of highest priority that can do the fault within the blast radius. Where none can, the Chaos tab says why.

## Fault by runner

- **${VERIFIED.real}:** the tests inject it, and measure its effect and its end.
- **${
    VERIFIED.contract
  }:** the tests check what is sent, and how the replies are read, against a stand-in built from the engine's source or published API. It is unverified against the engine itself.

${faultsByRunner()}

## Parameters

Every fault takes \`durationSeconds\`.

${parameters()}

## Named scenarios

A scenario is a basic fault with fixed settings, offered where the catalog shows the right kind of service.

${table(
  ['Scenario', 'What it rehearses', 'Aimed at', 'Basic fault', 'Runners'],
  Object.entries(SCENARIOS).map(scenarioRow),
)}

${table(['Kind', "The entity's `spec.type`"], kinds)}

## How each runner does it

${RUNNERS.map(mechanisms).join('\n\n')}
`;
  const prettier = repoPath('node_modules/.bin/prettier');
  return execFileSync(
    process.execPath,
    [prettier, '--stdin-filepath', FAULTS_PAGE],
    { input: page, encoding: 'utf8' },
  );
}
