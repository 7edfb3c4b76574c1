import { InputError } from '@backstage/errors';
import { Csv, MAX_HEADER_LINE, openCsv, plainName } from '../../files/csv';
import { quoted } from './Warnings';

/** Each column's names in our files and in incident systems' exports, the most certain first, without case, spaces or punctuation. */
const COLUMN_NAMES = {
  timestamp: `timestamp createdat createdon created startedat startsat starttime openedat opened syscreatedon
    createddate createdtime creationdate creationtime incidentstart declaredat detectedat reportedat
    triggeredat firedat started start startdate datetime date time`,
  service: `service servicename component application app services servicenames affectedservice affectedservices
    impactedservice impactedservices components cmdbci configurationitem businessservice`,
  namespace: 'namespace',
  tags: 'tags labels',
  type: 'type incidenttype kind category',
  title:
    'title summary shortdescription message alertname subject name incidentname description',
  severity:
    'severity priority urgency sev severitylabel severitylevel priorityname impact',
  requestVolume: 'requestvolume volume requests',
  status: 'status state incidentstate incidentstatus',
  resolved: 'resolvedon',
};
/** Where a row's cell is empty, the next of these columns is read. The others have one column. */
const WITH_FALLBACKS = ['service', 'tags', 'title', 'severity'];
/** Jira gives such a field a column for each value. */
const REPEATABLE = /s$|^component$/;
const REQUIRED = ['timestamp', 'service', 'severity'] as const;

export type Column = keyof typeof COLUMN_NAMES;
export const INCIDENT_COLUMNS = Object.keys(COLUMN_NAMES) as Column[];

/** The header of each column, where it is none that is known. */
export type OwnColumns = Partial<Record<Column, string>>;

export interface Header {
  /** Without case, spaces or punctuation. */
  names: string[];
  /** The positions of each column, the most certain first. `clock` is a time of day beside a column of dates, and `entity` is often a host. */
  columns: Record<Column | 'clock' | 'entity', number[]>;
}

function nameOf(cell: string): string {
  const field = /^custom field \((.*)\)$/i.exec(cell)?.[1] ?? cell;
  return plainName(field.replace(/\(.*?\)/g, ''));
}

function headerOf(cells: string[], own: OwnColumns): Header {
  const names = cells.map(nameOf);
  const positionsOf = (name: string): number[] =>
    names.flatMap((each, at) => (each === name ? at : []));
  const entries = INCIDENT_COLUMNS.map(column => {
    const known = own[column]
      ? [nameOf(own[column])]
      : COLUMN_NAMES[column].split(/\s+/);
    const found = known.map(positionsOf).filter(each => each.length > 0);
    return [
      column,
      WITH_FALLBACKS.includes(column) ? found.flat() : found[0] ?? [],
    ];
  });
  const columns = Object.fromEntries(entries);
  const clock =
    names[columns.timestamp[0]] === 'date' ? positionsOf('time') : [];
  const entity = own.service ? [] : positionsOf('entity');
  return { names, columns: { ...columns, clock, entity } };
}

function missingFrom({ columns }: Header, own: OwnColumns): Column[] {
  const required = new Set([...REQUIRED, ...(Object.keys(own) as Column[])]);
  // A tag such as `service:cart` names the service.
  if (!own.service && columns.tags.length + columns.entity.length > 0)
    required.delete('service');
  return [...required].filter(column => columns[column].length === 0);
}

/** The file from its header on, and where that puts each column. */
export function openIncidentCsv(
  bytes: Uint8Array,
  own: OwnColumns = {},
): Csv & Header {
  let closest: Column[] | undefined;
  const csv = openCsv(bytes, cells => {
    const header = headerOf(cells, own);
    const missing = missingFrom(header, own);
    const isLikeHeader = REQUIRED.some(each => header.columns[each].length > 0);
    if (
      cells.length > 1 &&
      isLikeHeader &&
      missing.length < (closest?.length ?? Infinity)
    )
      closest = missing;
    return missing.length === 0;
  });
  if (!csv) {
    const lacking = closest?.map(column =>
      own[column] ? `${column} (${quoted(own[column])})` : column,
    );
    const cause = lacking
      ? `The header has no column for ${lacking.join(' or ')}`
      : `This is not a CSV file of incidents in UTF-8: none of its first ${MAX_HEADER_LINE} lines is a header`;
    throw new InputError(
      `${cause}. It needs timestamp, service and severity. Where they have other names, give those as columns (--column ${
        closest?.[0] ?? 'service'
      }=HEADER).`,
    );
  }
  const header = headerOf(csv.header.cells, own);
  const { names, columns } = header;
  const repeated = (
    [
      'timestamp',
      'service',
      'type',
      'severity',
      'requestVolume',
      'status',
    ] as const
  )
    .filter(
      column =>
        column !== 'service' ||
        !(own.service || REPEATABLE.test(names[columns.service[0]])),
    )
    .map(column => names[columns[column][0]])
    .find(name => names.indexOf(name) !== names.lastIndexOf(name));
  if (repeated) {
    throw new InputError(
      `Line ${csv.header.line}: two columns are named "${repeated}". Rename or remove one.`,
    );
  }
  return { ...csv, ...header };
}
