import {
  Briefing,
  Cell,
  DrillSummary,
  Edge,
  Incident,
  Place,
  Service,
  Topology,
} from '@faultline/plugin-chaos-common';
import { Choices, faultsAmong } from '../coverage/Choices';

const MAX_EDGES_EACH_WAY = 30;
const MAX_ITEMS = 10;

export interface BriefingInput {
  service: Service;
  topology: Topology;
  choices: Choices;
  place?: Pick<Place, 'reasoning'>;
  incidents: Incident[];
  findings: string[];
  /** The newest first. */
  drills: Pick<DrillSummary, 'title' | 'verdict' | 'createdAt'>[];
  cell?: Cell;
}

function clip(text: string, length = 100): string {
  return text.replace(/\p{C}/gu, ' ').slice(0, length);
}

/** The edges to its dependencies, those that can be drilled first; then its callers', the nearest and busiest first. */
function neighbourhood({ topology, service, choices }: BriefingInput): Edge[] {
  const edges = topology.edges
    .filter(edge => edge.from !== edge.to)
    .sort((a, b) => Number(a.async) - Number(b.async) || b.calls - a.calls);
  const drillable = new Set(
    choices.options.map(option => option.target.dependency),
  );
  const outgoing = edges
    .filter(edge => edge.from === service.id)
    .sort((a, b) => Number(drillable.has(b.to)) - Number(drillable.has(a.to)));
  const into = Map.groupBy(edges, edge => edge.to);
  const incoming: Edge[] = [];
  const reached = new Set([service.id]);
  for (const id of reached) {
    for (const edge of (into.get(id) ?? []).slice(
      0,
      MAX_EDGES_EACH_WAY - incoming.length,
    )) {
      incoming.push(edge);
      reached.add(edge.from);
    }
  }
  return [...new Set([...outgoing.slice(0, MAX_EDGES_EACH_WAY), ...incoming])];
}

/** What a proposer is told. It holds no annotation, person, address, request or log line. */
export function briefingOf(input: BriefingInput): Briefing {
  const { service, choices, place, cell } = input;
  return {
    service: {
      id: service.id,
      title: service.title && clip(service.title),
      type: service.type && clip(service.type),
      tags: (service.tags ?? []).slice(0, MAX_ITEMS).map(tag => clip(tag)),
      replicas: choices.setting.deployment.replicasUnknown
        ? undefined
        : choices.setting.deployment.desiredReplicas,
    },
    risk: place && clip(place.reasoning, 500),
    edges: neighbourhood(input).map(({ from, to, async, strength }) => ({
      dependent: from,
      dependency: to,
      async,
      strength,
    })),
    incidents: [...input.incidents]
      .sort((a, b) => Date.parse(b.at) - Date.parse(a.at))
      .slice(0, MAX_ITEMS)
      .map(({ at, type, severity }) => ({ at, type: clip(type), severity })),
    findings: input.findings
      .slice(0, MAX_ITEMS)
      .map(finding => clip(finding, 200)),
    drills: input.drills
      .flatMap(({ createdAt, title, verdict }) =>
        verdict ? { at: createdAt, title: clip(title, 200), verdict } : [],
      )
      .slice(0, MAX_ITEMS),
    faults: Object.fromEntries(
      faultsAmong(choices).map(type => [
        type,
        choices.options
          .filter(option => option.faultType === type)
          .map(option => option.target.dependency ?? null),
      ]),
    ),
    cell: cell && {
      service: cell.service,
      fault: cell.fault,
      profile: cell.profile,
    },
  };
}
