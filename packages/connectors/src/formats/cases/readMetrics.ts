import { InputError } from '@backstage/errors';
import { counted, listed, TimeSeries } from '@faultline/core';
import { TimestampReader } from '../incidents/TimestampReader';
import { readTable } from './readTable';

const TIME_COLUMNS = ['time', 'timestamp', 'datetime', 'date'];
/** Epoch seconds reach this in the year 5138. Anything larger is in a finer unit. */
const MAX_SECONDS = 1e11;

/** Epoch seconds, of a date or of a count of seconds or their thousandths, millionths or billionths. */
export function secondsOf(
  text: string,
  dates = new TimestampReader(),
  line = 1,
): number {
  let seconds = text ? Number(text) : NaN;
  if (!Number.isFinite(seconds))
    return Date.parse(dates.read(text, line) ?? '') / 1000;
  while (seconds >= MAX_SECONDS) seconds /= 1000;
  return seconds;
}

/** The series of a table with a time and `<service>_<metric>` columns. */
export async function readMetrics(
  path: string,
  warnings: string[],
): Promise<TimeSeries[]> {
  const table = await readTable(path, [TIME_COLUMNS]);
  const time = TIME_COLUMNS.map(table.column).find(index => index >= 0)!;
  const unread: string[] = [];
  const columns = table.header.flatMap((title, index) => {
    const [, service, name] = /^(.+)_([^_]+)$/.exec(title) ?? [];
    if (index === time) return [];
    if (!service && title) unread.push(title);
    return service ? [{ service, name, index }] : [];
  });
  if (columns.length === 0)
    throw new InputError(`${path} has no column named <service>_<metric>.`);
  if (unread.length > 0)
    warnings.push(
      `${path}: a column not named <service>_<metric> is left out: ${listed(
        unread,
      )}.`,
    );

  const dates = new TimestampReader();
  const read: { text: string; line: number; values: number[] }[] = [];
  table.forEach((cells, number, line) => {
    dates.learnFrom(cells[time]);
    const values = columns.map(({ index }) => number(index));
    read.push({ text: cells[time], line, values });
  });
  const byTime = new Map<number, number[]>();
  for (const { text, line, values } of read) {
    const at = secondsOf(text, dates, line);
    if (Number.isNaN(at))
      throw new InputError(
        `${path}: Line ${line}: ${dates.whyNot(text)}, or in epoch seconds.`,
      );
    // An export may give each series its own rows.
    const earlier = byTime.get(at);
    byTime.set(
      at,
      earlier?.map((value, index) =>
        Number.isNaN(values[index]) ? value : values[index],
      ) ?? values,
    );
  }
  if (byTime.size < read.length)
    warnings.push(
      `${path}: the time of ${counted(
        read.length - byTime.size,
        'row',
      )} is that of an earlier one. The later values are used.`,
    );
  const rows = [...byTime].sort((a, b) => a[0] - b[0]);
  return columns.map(({ service, name }, column) => {
    const known = rows.filter(row => !Number.isNaN(row[1][column]));
    return {
      service,
      name,
      times: known.map(row => row[0]),
      values: known.map(row => row[1][column]),
    };
  });
}
