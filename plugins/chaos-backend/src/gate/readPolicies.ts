import { AuthService } from '@backstage/backend-plugin-api';
import { CatalogService } from '@backstage/plugin-catalog-node';
import { OwnedPolicy, YamlFile } from '@faultline/core';
import {
  ANNOTATIONS,
  gatePolicySchema,
  Service,
} from '@faultline/plugin-chaos-common';
import { Access } from '../access/Access';
import { ask } from '../access/ask';
import { locate } from '../files/locate';
import { RepositoryFiles } from '../files/RepositoryFiles';
import { messageOf } from '../platform/messageOf';

export interface PolicySources {
  access: Access;
  auth: AuthService;
  catalog: CatalogService;
  repository: RepositoryFiles;
}

export type PolicyReading = { entityRef: string; file: string } & (
  | OwnedPolicy
  | { problem: string }
);

async function readPolicy(
  entityRef: string,
  annotations: Record<string, string>,
  repository: RepositoryFiles,
): Promise<PolicyReading[]> {
  const file = annotations[ANNOTATIONS.gatePolicy];
  if (file === undefined) return [];
  let text: string | undefined;
  try {
    text = await repository.file(locate(file, annotations));
    const policy = new YamlFile(file, text, gatePolicySchema).value;
    return [{ entityRef, file, policy }];
  } catch (error) {
    const problem =
      text === undefined
        ? `"${file}" cannot be read: ${messageOf(error)}.`
        : messageOf(error);
    return [{ entityRef, file, problem }];
  }
}

/** The policies of the groups above a service, the highest first, and then its own. */
export async function readPolicies(
  service: Service,
  { access, auth, catalog, repository }: PolicySources,
): Promise<PolicyReading[]> {
  const owners = service.owner ? [service.owner] : [];
  const entityRefs = [...(await access.withAncestors(owners))].reverse();
  const credentials = await auth.getOwnServiceCredentials();
  const { items } = await ask('catalog', () =>
    catalog.getEntitiesByRefs(
      { entityRefs, fields: ['kind', 'metadata.annotations'] },
      { credentials },
    ),
  );
  const readings = await Promise.all([
    ...entityRefs.map((ref, at) =>
      readPolicy(ref, items[at]?.metadata?.annotations ?? {}, repository),
    ),
    readPolicy(service.entityRef!, service.annotations, repository),
  ]);
  return readings.flat();
}
