import { listed } from '@faultline/core';
import { App, appConfig, CONFIG_FILES, seenFrom } from '../app/readApp';
import { Changes } from '../files/Changes';
import { YamlFiles } from '../files/YamlFiles';
import { Member } from './addEntities';

const FILE = 'faultline/constraints.yaml';
const START = `# The bounds of every drill. The backend reads them when it starts.
blastRadius:
  replicas: { count: 1 }
  maxDurationSeconds: 120
workloads:
  rps: 10
  maxRps: 50 # the most that port-forwards carry
  allowWrites: false
`;

/** Each file's own, since Backstage merges them. */
const environmentsOf = (changes: Changes): string[] =>
  CONFIG_FILES.flatMap(file =>
    Object.keys(
      new YamlFiles(changes, [file]).get('chaos', 'environments') ?? {},
    ),
  );

export function addConstraints(
  changes: Changes,
  app: App,
  place: { environment: string; namespaces: string[] },
  members: Member[],
): void {
  const config = appConfig(changes);
  const path = seenFrom(app.backend, FILE);
  config.ensure(['chaos', 'constraints'], path);
  const inUse = config.get('chaos', 'constraints');
  if (inUse !== path) {
    changes.leftToDo.push(
      `Check that ${inUse} allows the environment ${place.environment}, and lists requests for its services.`,
    );
    return;
  }
  const isNew = changes.read(FILE) === undefined;
  if (isNew) changes.write(FILE, START);
  const constraints = new YamlFiles(changes, [FILE]);
  const isFirst =
    isNew && environmentsOf(changes).every(name => name === place.environment);
  const lists = {
    environments: [place.environment],
    namespaces: place.namespaces,
  };
  // A list that is left out allows everything, and starting one would forbid the rest.
  for (const [key, items] of Object.entries(lists))
    if (isFirst || constraints.get(key)) constraints.include([key], items);
  const requestsOf = (id: string) => ['workloads', 'requests', id];
  for (const { id, routes } of members)
    if (routes.length > 0)
      constraints.ensure(
        requestsOf(id),
        routes.map(route => ({ service: id, path: route })),
      );
  const silent = members
    .map(({ id }) => id)
    .filter(id => !constraints.get(...requestsOf(id)));
  if (silent.length > 0)
    changes.leftToDo.push(
      `No page of ${listed(
        silent,
        8,
      )} answered a GET. To drill there, list a request under workloads.requests in ${FILE}.`,
    );
}
