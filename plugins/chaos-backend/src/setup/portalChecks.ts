import { Config } from '@backstage/config';
import { checkOf, counted, listed } from '@faultline/core';
import { Service, SetupCheck } from '@faultline/plugin-chaos-common';
import { Settings } from '../platform/readSettings';
import { Environments } from '../environments/ConfiguredEnvironment';
import { asOptional } from './ask';

/** What does not depend on any one environment. `services` are those of the catalog. */
export function portalChecks(
  {
    settings,
    environments,
  }: { settings: Settings; environments: Environments },
  config: Config,
  services: Service[],
): SetupCheck[] {
  const ownerless = services.filter(({ owner }) => !owner).map(({ id }) => id);
  const allowed = [...environments.keys()].filter(
    name => settings.constraints.environments?.includes(name) !== false,
  );
  const constraints = config.getOptionalString('chaos.constraints');
  return [
    checkOf('services-ranked', {
      fine: `The ranking has ${counted(
        services.length,
        'service',
      )} from the catalog.`,
      problem:
        services.length === 0 && 'The ranking has no service from the catalog.',
      remedy: 'Register a Component or a Resource in the catalog.',
    }),
    checkOf('environments', {
      fine: `Drills are allowed in ${listed(allowed)}.`,
      problem:
        environments.size === 0
          ? 'There is no environment, so Faultline ranks services but runs no drills.'
          : allowed.length === 0 &&
            `The constraints allow none of the environments: ${listed([
              ...environments.keys(),
            ])}.`,
      remedy:
        environments.size === 0
          ? "Add a test cluster, or a set of test hosts, to the backend's configuration, under chaos.environments."
          : 'List one of them under environments in the constraints.',
    }),
    ...[
      checkOf('administrators', {
        fine: `The administrators are ${listed(settings.administrators)}.`,
        problem:
          settings.administrators.length === 0 &&
          'There is no administrator, so nobody can lift Stop all, release a lock or upload a file.',
        remedy: "List the platform team's group under chaos.administrators.",
      }),
      checkOf('constraints', {
        fine: `Drills are bounded by ${constraints}.`,
        problem:
          !constraints && 'Drills are bounded by the default constraints.',
        remedy:
          'To choose the faults and their bounds, write a constraints document and set chaos.constraints to its path.',
      }),
      ...(ownerless.length === 0
        ? []
        : [
            {
              id: 'services-owned',
              passed: false,
              message: `Only administrators can drill what has no owner: ${listed(
                ownerless,
              )}.`,
              remedy: 'Set spec.owner in their catalog files.',
            },
          ]),
    ].map(asOptional),
  ];
}
