import { Incident } from '@faultline/plugin-chaos-common';
import { hash } from 'node:crypto';
import { SEVERITIES, severityOf } from './classify';
import { quoted, Warnings } from './Warnings';
import { Column, Header } from './openIncidentCsv';
import { Row } from '../../files/csv';
import { TimestampReader } from './TimestampReader';

const MAX_CELL_LENGTH = 253;
const NO_VALUE = /^(|-+|–|—|#?n\/?a|null|none|nan|unknown|\?)$/i;
const OPEN =
  /^(open|triggered|acknowledged|firing|active|ongoing|investigating)$/i;

/** A count of requests, so that three digits after a separator are thousands. */
function readVolume(text: string): number {
  const grouped =
    /^([1-9]\d{0,2}(?:([,.'’\s_])(?:\d{2,3}\2)*\d{3}))(?:(?!\2)[.,](\d+))?$/.exec(
      text,
    );
  if (grouped)
    return Number(`${grouped[1].replace(/\D/g, '')}.${grouped[3] ?? 0}`);
  return /^\+?\d+([.,]\d+)?(e[+-]?\d+)?$/i.test(text)
    ? Number(text.replace(',', '.'))
    : NaN;
}

/** Turns the rows of one file into incidents, and says what it cannot read. */
export class RowReader {
  readonly warnings = new Warnings();
  private readonly occurrences = new Map<string, number>();

  constructor(
    private readonly header: Header,
    private readonly times: TimestampReader,
  ) {}

  learnFrom(row: Row): void {
    this.times.learnFrom(this.timeOf(row));
  }

  /** Whether a last line without a line break began as an incident, unlike a footer, and stops early. */
  isCutOff(row: Row): boolean {
    if (this.isShort(row))
      return row.cells.length > 1 || /^\d[^ ]*( [\d:]*)?$/.test(row.cells[0]);
    const endsInSeverity =
      row.cells.length - 1 === this.header.columns.severity;
    const word = this.cell(row, 'severity').toLowerCase();
    return (
      endsInSeverity &&
      !severityOf(word) &&
      (row.cells.length < this.header.width ||
        SEVERITIES.some(severity => severity.startsWith(word)))
    );
  }

  /** Whether the row ends before a column that every incident needs. */
  private isShort({ cells }: Row): boolean {
    const { timestamp, service, type, severity } = this.header.columns;
    return cells.length <= Math.max(timestamp, service, type, severity);
  }

  read(row: Row): Incident | undefined {
    const { line, cells } = row;
    const skip = (why: string) => {
      this.warnings.add(`Line ${line} is skipped: ${why}.`);
      return undefined;
    };
    const { width } = this.header;
    if (this.isShort(row))
      return skip(`it has ${cells.length} of ${width} columns`);
    if (cells.slice(width).some(Boolean))
      return skip(
        `it has more than ${width} columns; put quotes around a value that holds the separator`,
      );
    const at = this.times.read(this.timeOf(row), line);
    if (!at)
      return skip(
        `${quoted(
          this.timeOf(row),
        )} is not a time such as 2026-03-04T15:30:00Z`,
      );
    const service = this.cell(row, 'service');
    const type =
      this.cell(row, 'type').toLowerCase().replace(/\.$/, '') || 'other';
    if (!service) return skip('it names no service');
    if (Math.max(service.length, type.length) > MAX_CELL_LENGTH)
      return skip(
        `its service or type is longer than ${MAX_CELL_LENGTH} characters`,
      );
    if (/\p{Cc}/u.test(service + type))
      return skip(
        'its service or type holds a control character, such as a line break',
      );
    return {
      id: this.idOf(`${at} ${type} ${service}`),
      service,
      at,
      type,
      severity: this.severity(row),
      ...this.volume(row),
      ...(OPEN.test(this.cell(row, 'status')) && { open: true }),
    };
  }

  private cell({ cells }: Row, column: Column | 'clock'): string {
    // Exports put an apostrophe before what a spreadsheet would take for a formula.
    return (cells[this.header.columns[column]] ?? '')
      .normalize('NFKC')
      .replace(/^'(?=[=+@-])/, '');
  }

  private timeOf(row: Row): string {
    return `${this.cell(row, 'timestamp')} ${this.cell(row, 'clock')}`
      .slice(0, 80)
      .replace(/\s+/g, ' ')
      .trim();
  }

  /** Made from the content, so that it survives sorting the file or adding rows above. */
  private idOf(content: string): string {
    const occurrence = (this.occurrences.get(content) ?? 0) + 1;
    this.occurrences.set(content, occurrence);
    return hash('sha256', `${occurrence} ${content}`).slice(0, 24);
  }

  private severity(row: Row): Incident['severity'] {
    const word = this.cell(row, 'severity');
    const severity = severityOf(word);
    if (!severity) {
      this.warnings.add(
        `Line ${row.line}: the severity ${quoted(
          word,
        )} is not critical, high, medium or low, and counts as low.`,
      );
    }
    return severity ?? 'low';
  }

  private volume(row: Row): Pick<Incident, 'requestVolume'> {
    const text = this.cell(row, 'requestVolume');
    if (NO_VALUE.test(text)) return {};
    const requestVolume = text.length > 30 ? NaN : readVolume(text);
    if (Number.isFinite(requestVolume)) return { requestVolume };
    this.warnings.add(
      `Line ${row.line}: the request volume ${quoted(
        text,
      )} is not a count, and is left out.`,
    );
    return {};
  }
}
