import { Environment, LoadDriver } from '@faultline/plugin-chaos-node';

/** The same environment with another load driver. Its methods stay bound to it, since they may use private fields. */
export function withLoad(own: Environment, load: LoadDriver): Environment {
  return {
    name: own.name,
    type: own.type,
    hasNodes: own.hasNodes,
    load,
    find: own.find.bind(own),
    revisionOf: own.revisionOf?.bind(own),
    check: own.check.bind(own),
    checkSetup: own.checkSetup?.bind(own),
    get: own.get.bind(own),
    logs: own.logs?.bind(own),
  } satisfies Record<keyof Environment, unknown>;
}
