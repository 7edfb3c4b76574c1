import lodash from 'lodash';
import { basename } from 'pathe';
import { Change, Field } from '../Change';
import { Edits } from '../files/Checkout';
import { alreadyFixed, NoPlan } from '../files/NoPlan';
import { mentions } from '../files/PathHints';
import { ChartValues } from './ChartValues';
import { Guard, TemplateField, ValueKeys } from './readTemplate';

/** One document of a template. */
export interface Template {
  path: string;
  fields: TemplateField[];
}

function kindOf({ fields }: Template): TemplateField | undefined {
  return fields.find(({ key, column }) => key === 'kind' && column === 0);
}

/** Go's templates take whatever is empty as false. */
function holds({ keys, isNegated }: Guard, values: ChartValues): boolean {
  const value = values.get(keys);
  return (
    (lodash.isObject(value) ? !lodash.isEmpty(value) : !!value) !== isNegated
  );
}

/** How many of a name's characters a field is known to give, or -1 if it cannot give that name. */
function matchOf(
  field: TemplateField | undefined,
  name: string,
  values: ChartValues,
): number {
  const parts = (field?.parts ?? [undefined]).map(part => {
    const value = Array.isArray(part) ? values.get(part) : part;
    return typeof value === 'string' && value ? value : undefined;
  });
  // No real name has so many, and matching them could take any time.
  if (parts.length > 8) return -1;
  const pattern = parts
    .map(part => (part ? lodash.escapeRegExp(part) : '.*'))
    .join('')
    .replace(/(\.\*)+/g, '.*');
  return new RegExp(`^${pattern}$`).test(name) ? parts.join('').length : -1;
}

/** Of the templates of a kind, the one that gives this name. */
function templateOf(
  templates: Template[],
  kind: string,
  name: string,
  values: ChartValues,
): Template | undefined {
  const scored = templates
    .filter(template => kindOf(template)?.parts.join() === kind)
    .map(template => {
      const match = matchOf(
        template.fields.find(({ key }) => key === 'name'),
        name,
        values,
      );
      const stem = basename(template.path)
        .replace(/\.\w+$/, '')
        .replace(/deployment|statefulset|hpa|pdb/i, '');
      return {
        template,
        score: match < 0 ? -1 : 2 * match + Number(mentions(name, stem)),
      };
    })
    .filter(({ score }) => score >= 0);
  const [best, second] = lodash.orderBy(scored, 'score', 'desc');
  if (second && second.score === best.score)
    throw new NoPlan(
      `It is not clear whether ${best.template.path} or ${second.template.path} makes the ${kind} ${name}.`,
    );
  return best?.template;
}

function valueKeysOf({ parts }: TemplateField): ValueKeys | undefined {
  return parts.length === 1 && Array.isArray(parts[0]) && parts[0].length > 0
    ? parts[0]
    : undefined;
}

function isOfContainer(
  { fields }: Template,
  field: TemplateField,
  container: string,
  values: ChartValues,
): boolean {
  const name = fields
    .slice(0, fields.indexOf(field))
    .findLast(({ key, column }) => key === 'name' && column === field.column);
  return matchOf(name, container, values) >= 0;
}

function settingOf(
  template: Template,
  { key, scope, next }: Field,
  values: ChartValues,
): [ValueKeys, unknown][] {
  const candidates = template.fields.filter(
    field =>
      field.key === key &&
      (typeof scope !== 'object' ||
        isOfContainer(template, field, scope.container, values)),
  );
  // A field that is written only when it has a value has that value as its condition.
  const fields = candidates.filter(field =>
    field.guards.every(
      guard =>
        holds(guard, values) ||
        (!guard.isNegated && lodash.isEqual(guard.keys, valueKeysOf(field))),
    ),
  );
  const keys = fields.length === 1 && valueKeysOf(fields[0]);
  if (!keys)
    throw new NoPlan(
      `${template.path} does not take ${key} from one value of the chart, so the template itself must change.`,
    );
  const value = next(values.get(keys));
  return lodash.isEqual(value, values.get(keys)) ? [] : [[keys, value]];
}

/** Switches the chart's own budget on, unless it would stop every drain. */
function budgetSettings(
  template: Template,
  values: ChartValues,
): [ValueKeys, unknown][] {
  const switches = kindOf(template)!.guards.filter(
    guard => !holds(guard, values),
  );
  if (switches.length === 0) return [];
  // Many charts make the budget's whole spec one value.
  const [{ keys: spec }] = switches;
  if (
    switches.length === 1 &&
    template.fields.some(({ parts }) =>
      parts.some(part => lodash.isEqual(part, spec)),
    )
  )
    return [[spec, { maxUnavailable: 1 }]];
  if (
    switches.some(
      ({ keys, isNegated }) =>
        isNegated || !/^(enabled?|create)$/.test(keys.at(-1)!),
    )
  )
    throw new NoPlan(
      `It is not clear which value makes ${template.path} add its budget.`,
    );
  const limits = template.fields
    .filter(({ key }) => key === 'minAvailable' || key === 'maxUnavailable')
    .filter(({ guards }) =>
      lodash
        .differenceWith(guards, switches, lodash.isEqual)
        .every(guard => holds(guard, values)),
    );
  const [limit] = limits.map(field => {
    const keys = valueKeysOf(field);
    return String(keys ? values.get(keys) : field.parts);
  });
  const enabled = switches.map(({ keys }): [ValueKeys, unknown] => [
    keys,
    true,
  ]);
  if (limits.length === 1 && ['1', '50%'].includes(limit)) return enabled;
  const unavailable =
    limits.every(({ key }) => key === 'maxUnavailable') &&
    template.fields.find(({ key }) => key === 'maxUnavailable');
  const keys = unavailable && valueKeysOf(unavailable);
  if (!keys)
    throw new NoPlan(
      `The budget in ${template.path} may allow no replica to be evicted, which would block every drain.`,
    );
  return [...enabled, [keys, 1]];
}

/** Sets the values from which the templates take the fields of a change. */
export function editChart(
  templates: Template[],
  values: ChartValues,
  { anchor, fields, companion }: Change,
): Promise<Edits> {
  const kind = companion?.kind ?? anchor.kind;
  const template =
    (!companion || kind === 'PodDisruptionBudget') &&
    templateOf(templates, kind, anchor.name, values);
  if (!template)
    throw new NoPlan(
      `The chart of ${values.path} has no value for a ${kind} of ${anchor.name}, so a template must be added or changed.`,
    );
  const settings = companion
    ? budgetSettings(template, values)
    : fields.flatMap(field => settingOf(template, field, values));
  if (settings.length === 0) throw alreadyFixed(values.path);
  return values.set(settings);
}
