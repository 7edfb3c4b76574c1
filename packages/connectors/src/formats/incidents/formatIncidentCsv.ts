import { plain } from '@faultline/core';
import { Incident } from '@faultline/plugin-chaos-common';

/** Text as a CSV cell that is safe to print, and to open in a spreadsheet. */
export function csvCell(raw: string): string {
  const text = plain(raw);
  // A spreadsheet would run it as a formula.
  const inert = /^[=+@-]/.test(text.trimStart())
    ? `'${text.trimStart()}`
    : text;
  return /[",;]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

/** An incident under the names of ChaosRank's columns, and then of ours. */
export function incidentRow(
  incident: Incident,
): Record<string, string | number | undefined> {
  const { at, service, type, severity, requestVolume, open, namespace } =
    incident;
  const status = open ? 'open' : 'resolved';
  return {
    timestamp: at,
    service,
    type,
    severity,
    request_volume: requestVolume,
    status: open === undefined ? undefined : status,
    namespace,
  };
}

/** ChaosRank's CSV, whose times have whole seconds, with our further columns where they hold anything. */
export function formatIncidentCsv(incidents: Incident[]): string {
  const rows = incidents.map(incident =>
    incidentRow({ ...incident, at: incident.at.replace(/\.\d+Z$/, 'Z') }),
  );
  const columns = [
    ...['timestamp', 'service', 'type', 'severity', 'request_volume'],
    ...['status', 'namespace'].filter(column => rows.some(row => row[column])),
  ];
  const lines = rows.map(row =>
    columns.map(column => csvCell(String(row[column] ?? ''))),
  );
  return [columns, ...lines, []].map(cells => cells.join(',')).join('\n');
}
