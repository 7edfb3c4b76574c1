import { Incident } from '@faultline/plugin-chaos-common';

/** Text as a CSV cell that is safe to open in a spreadsheet. */
export function csvCell(text: string): string {
  // A spreadsheet would run it as a formula.
  const inert = /^[=+@-]/.test(text.trimStart())
    ? `'${text.trimStart()}`
    : text;
  return /[",;\t\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

/** ChaosRank's CSV, whose times have whole seconds. */
export function formatIncidentCsv(incidents: Incident[]): string {
  const rows = incidents.map(({ at, service, type, severity, requestVolume }) =>
    [
      at.replace(/\.\d+Z$/, 'Z'),
      csvCell(service),
      csvCell(type),
      severity,
      requestVolume,
    ].join(','),
  );
  return ['timestamp,service,type,severity,request_volume', ...rows, ''].join(
    '\n',
  );
}
