import { Changes } from '../files/Changes';
import { insertLines } from '../files/insertLines';
import { addDependencies } from './addPackages';
import { appConfig } from './readApp';

const PLUGIN = '@faultline/plugin-chaos';
const ENTITY_PAGES = [
  'serviceEntityPage',
  'websiteEntityPage',
  'defaultEntityPage',
  'groupPage',
];
const TAB = [
  '',
  '<EntityLayout.Route path="/chaos" title="Chaos" if={isChaosAvailable}>',
  '  <EntityChaosContent />',
  '</EntityLayout.Route>',
];

interface Edit {
  file: string;
  imports: string;
  /** Undefined unless the file is laid out as a new app's is. */
  change(text: string): string | undefined;
  byHand: string;
}

const once = (text: string, pattern: RegExp): boolean =>
  text.match(new RegExp(pattern, 'gm'))?.length === 1;

const beforeOnly =
  (anchor: RegExp, line: string, deeper?: string) => (text: string) =>
    once(text, anchor) ? insertLines(text, anchor, [line], deeper) : undefined;

function addTabs(source: string): string | undefined {
  let text = source;
  for (const page of ENTITY_PAGES)
    text = text.replace(
      new RegExp(
        `^const ${page} = \\(\\n  <EntityLayout\\b(?:.*\\n)+?\\);`,
        'm',
      ),
      whole => insertLines(whole, /^ {2}<\/EntityLayout>/m, TAB, '  ') ?? whole,
    );
  return text === source ? undefined : text;
}

const LEGACY: Edit[] = [
  {
    file: 'App.tsx',
    imports: '{ ChaosPage }',
    change: beforeOnly(
      /^ *<\/FlatRoutes>/m,
      '<Route path="/chaos" element={<ChaosPage />} />',
      '  ',
    ),
    byHand: 'the route /chaos, with ChaosPage',
  },
  {
    file: 'components/Root/Root.tsx',
    imports: '{ ChaosIcon }',
    change: beforeOnly(
      /^ *<SidebarItem .*to="\/?create"/m,
      '<SidebarItem icon={ChaosIcon} to="chaos" text="Chaos" />',
    ),
    byHand: 'a sidebar item for /chaos',
  },
  {
    file: 'components/catalog/EntityPage.tsx',
    imports: '{ EntityChaosContent, isChaosAvailable }',
    change: addTabs,
    byHand: 'the tab /chaos, with EntityChaosContent, to the entity pages',
  },
];

const FEATURE: Edit = {
  file: 'App.tsx',
  imports: 'chaosPlugin',
  change: text =>
    once(text, /\bfeatures: \[/)
      ? text.replace(
          /\bfeatures: \[(\s*)/,
          (all, space) => `${all}chaosPlugin,${space || ' '}`,
        )
      : undefined,
  byHand: `the default export of ${PLUGIN} to createApp({ features })`,
};

function isDiscovered(changes: Changes): boolean {
  const packages = appConfig(changes).get('app', 'packages');
  return Boolean(packages) && (packages.include?.includes(PLUGIN) ?? true);
}

function addImport(text: string, names: string): string | undefined {
  const last = [...text.matchAll(/^(import|}) .*['"];?\n/gm)].at(-1);
  if (!last) return undefined;
  const at = last.index + last[0].length;
  return `${text.slice(0, at)}import ${names} from '${PLUGIN}';\n${text.slice(
    at,
  )}`;
}

export function addPages(changes: Changes, folder: string | undefined): void {
  if (!folder) {
    changes.leftToDo.push(
      `Add ${PLUGIN} to your frontend, which is not in this repository.`,
    );
    return;
  }
  const isUpgrade = changes
    .read(`${folder}/package.json`)!
    .includes(`"${PLUGIN}"`);
  addDependencies(changes, folder, ['plugin-chaos']);
  // The pages stay where the person has put them since.
  if (isUpgrade) return;
  const source = (file: string): string =>
    changes.read(`${folder}/src/${file}`) ?? '';
  const root = source('App.tsx') + source('index.tsx');
  const isLegacy = root.includes('@backstage/app-defaults');
  const newSystem = isDiscovered(changes) ? [] : [FEATURE];
  for (const { file, imports, change, byHand } of isLegacy
    ? LEGACY
    : newSystem) {
    if (source(file).includes(PLUGIN)) continue;
    const changed = change(source(file));
    const edited = changed && addImport(changed, imports);
    if (edited) changes.write(`${folder}/src/${file}`, edited);
    else changes.leftToDo.push(`In ${folder}, add ${byHand}.`);
  }
  if (!root.includes('@backstage/ui/css/styles.css'))
    changes.leftToDo.push(
      `In ${folder}/src/index.tsx, import '@backstage/ui/css/styles.css'.`,
    );
}
