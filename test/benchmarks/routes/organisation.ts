import { Entity } from '@backstage/catalog-model';
import { MAX_CAMPAIGN_SERVICES } from '@faultline/plugin-chaos-common';
import { range } from 'lodash';
import {
  generateOrganisation,
  Organisation,
} from '../ranking/generateOrganisation';

export const OWNER = 'team-a';
/** The services that are drilled. */
export const APPS = range(MAX_CAMPAIGN_SERVICES).map(index => `app-${index}`);
/** With `web`, an app and `payment`, they make the widest reach that a drill may have. */
const CLIENTS = range(197).map(index => `client-${index}`);

function entity(kind: string, name: string, spec: Entity['spec']): Entity {
  return {
    apiVersion: 'backstage.io/v1alpha1',
    kind,
    metadata: { name, namespace: 'default' },
    spec,
  };
}

function component(name: string, dependencies: string[]): Entity {
  return entity('Component', name, {
    type: 'service',
    owner: OWNER,
    dependsOn: dependencies.map(each => `component:${each}`),
  });
}

/** A generated organisation, and beside it one team's system: clients, `web`, the apps and `payment`. */
export function organisationOf(size: number): Organisation {
  const organisation = generateOrganisation(size, new Date());
  organisation.entities.push(
    ...CLIENTS.map(name => component(name, ['web'])),
    component('web', APPS),
    ...APPS.map(name => component(name, ['payment'])),
    component('payment', []),
  );
  organisation.observed.routes = APPS.map(app => ({
    service: CLIENTS[0],
    method: 'GET',
    path: `/${app}`,
    count: 100,
    crosses: [
      { from: CLIENTS[0], to: 'web' },
      { from: 'web', to: app },
      { from: app, to: 'payment' },
    ],
  }));
  return organisation;
}

export const TEAM = entity('Group', OWNER, {});
