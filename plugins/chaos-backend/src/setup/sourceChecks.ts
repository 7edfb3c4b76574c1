import { SetupCheck, SourceStatus } from '@faultline/plugin-chaos-common';
import { messageOf } from '../platform/messageOf';

const WITHOUT = {
  traces:
    'There is no source of traces, so the ranking knows only the dependencies that the catalog declares.',
  incidents:
    'There is no source of incidents, so the ranking does not know which services have failed before.',
};

/** Where a source of each kind is configured. */
const SECTIONS = { traces: 'traces', async: 'traces', incidents: 'incidents' };

function checkSource(source: SourceStatus): SetupCheck {
  const { kind, name, state, summary, error } = source;
  const id = `source-${kind}`;
  const title =
    kind === 'catalog' ? 'The catalog' : `The source of ${kind} "${name}"`;
  if (state === 'fresh')
    return { id, passed: true, message: `${title} gave ${summary}.` };
  if (state === 'pending')
    return {
      id,
      passed: false,
      message: `${title} has not been read yet, so drills would be planned without it.`,
      remedy: 'Check again in a moment.',
    };
  return {
    id,
    passed: false,
    message: `${title} could not be read${
      state === 'stale' ? ', so its earlier data is in use' : ''
    }. ${messageOf(error)}`,
    remedy:
      kind === 'catalog'
        ? "Check that Backstage's catalog plugin runs."
        : `Start it, or correct chaos.${SECTIONS[kind]}.${name}. Then press Refresh now on the Sources tab, or restart the backend.`,
  };
}

/** Goes by each source's last read, since a new one can take minutes. */
export function sourceChecks(sources: SourceStatus[]): SetupCheck[] {
  return [
    ...sources.map(checkSource),
    ...Object.entries(WITHOUT)
      .filter(([kind]) => !sources.some(source => source.kind === kind))
      .map(([kind, message]) => ({
        id: `source-${kind}`,
        passed: false,
        optional: true,
        message,
        remedy: `Add one under chaos.${kind}, or upload a file on the Sources tab.`,
      })),
  ];
}
