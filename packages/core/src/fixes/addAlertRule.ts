import { Fix } from '@faultline/plugin-chaos-common';
import lodash from 'lodash';
import { join } from 'pathe';
import { Change, Manifest } from './Change';
import { Edits } from './files/Checkout';
import { alreadyFixed, NoPlan } from './files/NoPlan';
import { toYaml, valuesIn } from './files/rewriteDocument';
import { Source, within } from './files/Source';
import { listOf } from './sites/Kustomizations';
import { Search } from './sites/Search';
import { isGenerated, written } from './sites/Site';

type AlertFix = Extract<Fix, { type: 'alert-rule' }>;

interface Group {
  name: string;
  interval?: string;
  rules?: { alert?: string; expr?: string }[];
}

const MAX_FILES = 30;
const RULE_FILES = /rule|alert|monitor|prometheus/i;
/** These have rule groups too, in other languages. */
const OTHER_SYSTEMS = /loki|grafana|alertmanager/i;
const KIND = 'PrometheusRule';

/** A group of its own, since another's interval may be longer than the replay assumed. */
export function groupOf({
  workload,
  yaml,
  intervalSeconds,
}: AlertFix): Group & Pick<Required<Group>, 'rules'> {
  return {
    name: `${workload.name}-${workload.environment}`,
    ...(intervalSeconds && { interval: `${intervalSeconds}s` }),
    rules: [valuesIn(yaml)?.[0] ?? []].flat(),
  };
}

function groupsIn(document: Source): Source<Group[]>[] {
  const { kind, apiVersion } = Object(document.value);
  const groups = within<Group[]>(
    document,
    kind === KIND ? ['spec', 'groups'] : ['groups'],
  );
  const isRules =
    (kind === KIND || !apiVersion) &&
    Array.isArray(groups.value) &&
    groups.value.every(group => group?.name && 'rules' in group);
  return isRules ? [groups] : [];
}

function withRule(groups: Group[], fix: AlertFix, path: string): Group[] {
  const own = groupOf(fix);
  const index = groups.findIndex(({ name }) => name === own.name);
  if (index < 0) return [...groups, own];
  const rules = listOf(groups[index].rules);
  if (rules.some(({ alert }) => alert === fix.name))
    throw new NoPlan(
      `${path} has another rule named ${fix.name} for ${fix.workload.name} already.`,
    );
  return groups.with(index, {
    ...groups[index],
    rules: [...rules, ...own.rules],
  });
}

/** A PrometheusRule beside the workload, with the labels by which Prometheus selects another. */
function resourceLike(
  { apiVersion, metadata: { labels } }: Manifest,
  fix: AlertFix,
): Change {
  return {
    anchor: fix.workload,
    fields: [],
    companion: {
      kind: KIND,
      paths: RULE_FILES,
      matches: () => false,
      create: name => ({
        apiVersion,
        kind: KIND,
        metadata: {
          name: `${name}-${lodash.kebabCase(fix.name)}`,
          ...(labels && { labels }),
        },
        spec: { groups: [groupOf(fix)] },
      }),
    },
  };
}

/** Adds the rule to the likeliest rule file or PrometheusRule of its environment, or else in a new one. */
export async function addAlertRule(
  fix: AlertFix,
  search: Search,
): Promise<Edits> {
  const { checkout, hints } = search;
  const paths = search
    .manifests()
    .filter(
      path =>
        RULE_FILES.test(path) &&
        !OTHER_SYSTEMS.test(path) &&
        !hints.isOtherEnvironment(path),
    )
    .slice(0, MAX_FILES);
  await checkout.preload(paths);
  const documents = (
    await Promise.all(paths.map(path => checkout.documents(path)))
  ).flat();
  const files = documents.flatMap(groupsIn);
  const squeezed = (expression: unknown): string =>
    String(expression).replace(/\s/g, '');
  const expression = squeezed(groupOf(fix).rules[0]?.expr);
  const holder = files.find(({ value }) =>
    value.some(({ rules }) =>
      lodash.some(
        rules,
        rule => rule?.alert === fix.name && squeezed(rule.expr) === expression,
      ),
    ),
  );
  if (holder) throw alreadyFixed(holder.path);

  for (const groups of files) {
    const { path } = groups;
    const roots = (await search.kustomizations()).rootsOf(path);
    const isShared =
      roots.length > 1 || roots.some(root => hints.isOtherEnvironment(root));
    // In another environment's Prometheus, this one's series would be absent for ever.
    const mayMisfire =
      expression.includes('absent(') && hints.environmentMatch(path) < 2;
    if (!isShared && !mayMisfire && !(await isGenerated(checkout, path)))
      return written(groups, withRule(groups.value, fix, path));
  }
  const model = documents.find(({ value }) => Object(value).kind === KIND);
  if (model)
    return (
      await search.find(resourceLike(model.value as Manifest, fix))
    ).edit();

  // Beside the manifests, it would make `kubectl apply` of their folder fail.
  const path = join(
    hints.folder,
    'alerts',
    `${groupOf(fix).name.replace(/[^\w.-]/g, '-')}.rules.yaml`,
  );
  if (checkout.has(path))
    throw new NoPlan(`The fix needs a new file, but ${path} is there already.`);
  return {
    [path]: `# Prometheus reads this file once it is listed under rule_files.\n${toYaml(
      { groups: [groupOf(fix)] },
    )}`,
  };
}
