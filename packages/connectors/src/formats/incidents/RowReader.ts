import { Incident, IncidentSeverity } from '@faultline/plugin-chaos-common';
import { hash } from 'node:crypto';
import {
  DRILL_MARK,
  firstSeverity,
  labelsOfTags,
  SEVERITIES,
  typeOf,
} from './classify';
import { quoted, Warnings } from './Warnings';
import { Header } from './openIncidentCsv';
import { Row } from '../../files/csv';
import { TimestampReader } from './TimestampReader';

const MAX_CELL_LENGTH = 253;
const NO_VALUE = /^(|-+|–|—|#?n\/?a|null|none|nan|unknown|\?)$/i;
const OPEN =
  /^(open|reopened|new|triggered|acknowledged|acked|firing|active|ongoing|unresolved|escalated|triage|investigating|identified|fixing|monitoring|(work )?in[ _-]progress|on[ _-]hold)$/i;
const SERVICE_TAGS = ['service', 'service_name', 'component', 'app', 'entity'];

/** The items of a cell such as `cart, ads` or `["cart", "ads"]`. */
function itemsOf(cell: string): string[] {
  const list = /^\[([^]*)\]$/.exec(cell)?.[1].replace(/["']/g, '') ?? cell;
  return list.split(/[,;|\n]/).flatMap(item => item.trim() || []);
}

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
  skippedRows = 0;
  private readonly occurrences = new Map<string, number>();

  constructor(
    private readonly header: Header,
    private readonly times: TimestampReader,
    private readonly severities: Map<string, IncidentSeverity>,
  ) {}

  learnFrom(row: Row): void {
    this.times.learnFrom(this.timeOf(row));
  }

  /** Whether a last line without a line break began as an incident, unlike a footer, and stops early. */
  isCutOff(row: Row): boolean {
    if (this.isShort(row))
      return row.cells.length > 1 || /^\d[^ ]*( [\d:]*)?$/.test(row.cells[0]);
    const { columns, names } = this.header;
    const word = this.cell(row, 'severity').toLowerCase();
    return (
      row.cells.length - 1 === columns.severity[0] &&
      !firstSeverity([word], this.severities).severity &&
      (row.cells.length < names.length ||
        SEVERITIES.some(severity => severity.startsWith(word)))
    );
  }

  /** Whether the row ends before a column that says what an incident is. */
  private isShort({ cells }: Row): boolean {
    const { timestamp, service, type, severity } = this.header.columns;
    return [timestamp, service, type, severity].some(
      ([first]) => cells.length <= first,
    );
  }

  /** An incident for each service that the row names. */
  read(row: Row): Incident[] {
    const { line, cells } = row;
    const skip = (why: string): Incident[] => {
      this.skippedRows++;
      this.warnings.add(`Line ${line} is skipped: ${why}.`);
      return [];
    };
    const width = this.header.names.length;
    if (this.isShort(row))
      return skip(`it has ${cells.length} of ${width} columns`);
    if (cells.slice(width).some(Boolean))
      return skip(
        `it has more than ${width} columns; put quotes around a value that holds the separator`,
      );
    const at = this.times.read(this.timeOf(row), line);
    if (!at) return skip(this.times.whyNot(this.timeOf(row)));
    const services = this.servicesOf(row);
    const type = this.typeOf(row);
    const namespace = this.cell(row, 'namespace');
    const words = [...services, type, namespace];
    if (services.length === 0) return skip('it names no service');
    if (DRILL_MARK.test(this.cell(row, 'title')))
      return skip('a drill raised it');
    if (words.some(word => word.length > MAX_CELL_LENGTH))
      return skip(
        `its service or type is longer than ${MAX_CELL_LENGTH} characters`,
      );
    if (words.some(word => /\p{Cc}/u.test(word)))
      return skip(
        'its service or type holds a control character, such as a line break',
      );
    const shared = {
      ...(namespace && { namespace }),
      at,
      type,
      severity: this.severity(row),
      ...this.volume(row),
      ...(this.isOpen(row) && { open: true }),
    };
    return services.map(service => ({
      id: this.idOf(`${at} ${type} ${service}`),
      service,
      ...shared,
    }));
  }

  private textAt({ cells }: Row, position: number): string {
    // Exports put an apostrophe before what a spreadsheet would take for a formula.
    return (cells[position] ?? '')
      .normalize('NFKC')
      .replace(/^'(?=[=+@-])/, '');
  }

  /** Those of a column's cells that hold anything. */
  private cells(row: Row, column: keyof Header['columns']): string[] {
    return this.header.columns[column].flatMap(
      at => this.textAt(row, at) || [],
    );
  }

  private cell(row: Row, column: keyof Header['columns']): string {
    return this.cells(row, column)[0] ?? '';
  }

  /** Those in the first column that has any, with its repeats, or else in the tags, or else its entity. */
  private servicesOf(row: Row): string[] {
    const { columns, names } = this.header;
    const filled = columns.service.filter(at => row.cells[at]);
    if (filled.length > 0) {
      const repeats = filled.filter(at => names[at] === names[filled[0]]);
      return [...new Set(repeats.flatMap(at => itemsOf(this.textAt(row, at))))];
    }
    const labels = labelsOfTags(this.cells(row, 'tags').flatMap(itemsOf));
    const tagged = SERVICE_TAGS.map(tag => labels[tag]).find(Boolean);
    return [...new Set(itemsOf(tagged ?? this.cell(row, 'entity')))];
  }

  private typeOf(row: Row): string {
    const { columns, names } = this.header;
    const stated = this.cell(row, 'type').toLowerCase().replace(/\.$/, '');
    if (stated && names[columns.type[0]] !== 'category') return stated;
    // A help desk's category, such as Software, says less than the title.
    const titled = typeOf(this.cell(row, 'title'));
    return stated && (titled === 'other' || typeOf(stated) !== 'other')
      ? stated
      : titled;
  }

  /** PagerDuty's export has no status, only the time at which an incident was resolved. */
  private isOpen(row: Row): boolean {
    const { status, resolved } = this.header.columns;
    return status.length > 0
      ? OPEN.test(this.cell(row, 'status'))
      : resolved.length > 0 && !this.cell(row, 'resolved');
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
    const { severity, unknownWord } = firstSeverity(
      this.cells(row, 'severity'),
      this.severities,
    );
    if (unknownWord) {
      this.warnings.add(
        `Line ${row.line}: the severity ${quoted(
          unknownWord,
        )} is unknown, so it counts as ${
          severity ?? 'low'
        }. Give its meaning under severities (--severity WORD=high).`,
      );
    } else if (!severity)
      this.warnings.add(`Line ${row.line} has no severity, and counts as low.`);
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
