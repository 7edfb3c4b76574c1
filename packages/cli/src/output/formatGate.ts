import { isUnmet, markdownText, plain } from '@faultline/core';
import { Gate, GateRequirement } from '@faultline/plugin-chaos-common';
import { CiCase, CiResult } from './writeCiFiles';

function headlineOf({ entityRef, passed, pass }: Gate): string {
  return passed
    ? `${entityRef} passes the gate: drill ${pass!.drillId} passed in ${
        pass!.environment
      } at ${pass!.at}, and no finding is open.`
    : `${entityRef} does not pass the gate:`;
}

/** Without a policy, the reasons say all that a checklist would. */
function itemsOf({ policies, requirements, reasons }: Gate): string[] {
  return policies.length === 0
    ? reasons
    : requirements.map(
        ({ status, title, detail }) => `[${status}] ${title}. ${detail}`,
      );
}

export function formatGate(gate: Gate): string {
  return [
    headlineOf(gate),
    ...itemsOf(gate).map(item => `- ${item}`),
    gate.basis,
  ]
    .map(plain)
    .join('\n');
}

function caseOf(requirement: GateRequirement): CiCase {
  const { title: name, status, detail: message } = requirement;
  if (status === 'met') return { name };
  const kind = isUnmet(requirement) ? 'failure' : 'skipped';
  return { name, problem: { kind, message } };
}

export function gateResult(gate: Gate): CiResult {
  const text = (words: string): string => markdownText(plain(words));
  const paragraphs = [
    '# Resilience gate',
    text(headlineOf(gate)),
    ...itemsOf(gate).map(item => `- ${text(item)}`),
    text(gate.basis),
  ];
  return {
    suite: gate.entityRef,
    name: 'Resilience gate',
    problem: gate.passed
      ? undefined
      : { kind: 'failure', message: gate.reasons.join(' ') },
    markdown: `${paragraphs.join('\n\n')}\n`,
    parts: gate.policies.length > 0 ? gate.requirements.map(caseOf) : [],
  };
}
