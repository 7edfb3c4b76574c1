import { InputError } from '@backstage/errors';
import { IncidentSeverity } from '@faultline/plugin-chaos-common';
import { plainName } from '../../files/csv';
import { SEVERITIES } from './classify';
import { INCIDENT_COLUMNS, OwnColumns } from './openIncidentCsv';
import { quoted } from './Warnings';

/** The pairs in texts such as `service=Team, timestamp=Opened`. */
export function parsePairs(texts: string[]): Record<string, string> {
  const pairs = texts
    .flatMap(text => text.split(/,(?=[^,]*=)/))
    .filter(pair => pair.trim());
  return Object.fromEntries(
    pairs.map(pair => {
      const [name, value] = pair.split(/=(.*)/).map(part => part.trim());
      if (name && value) return [name, value];
      throw new InputError(
        `${quoted(pair)} is no pair such as service=Team or Red=critical.`,
      );
    }),
  );
}

/** From the name of one of our columns to its header in the user's file. */
export function ownColumns(pairs: Record<string, string>): OwnColumns {
  return Object.fromEntries(
    Object.entries(pairs).map(([name, header]) => {
      const column = INCIDENT_COLUMNS.find(
        each => plainName(each) === plainName(name),
      );
      if (column) return [column, header];
      throw new InputError(
        `The column ${quoted(name)} is not one of ${INCIDENT_COLUMNS.join(
          ', ',
        )}.`,
      );
    }),
  );
}

/** From the user's word, in lower case, to one of our severities. */
export function ownSeverities(
  pairs: Record<string, string>,
  refusal = (word: string, rule: string): Error =>
    new InputError(`The meaning of ${quoted(word)} ${rule}.`),
): Map<string, IncidentSeverity> {
  return new Map(
    Object.entries(pairs).map(([word, meaning]) => {
      const severity = SEVERITIES.find(each => each === meaning.toLowerCase());
      if (severity) return [word.toLowerCase(), severity];
      throw refusal(word, `must be one of ${SEVERITIES.join(', ')}`);
    }),
  );
}
