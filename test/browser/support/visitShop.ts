import { buildApp } from '../../../scripts/portal/buildApp';
import { Portal } from '../../support/portal';
import { quickDrills } from '../../support/quickDrills';
import { startSandbox } from '../../support/sandbox';
import { START_TIMEOUT_MS } from './NpmStart';
import { Visitor } from './Visitor';

type SandboxOptions = Parameters<typeof startSandbox>[0];

interface Visit {
  sandbox: Awaited<ReturnType<typeof startSandbox>>;
  portal: Portal;
  visitor: Visitor;
}

export const WEAK_CART: SandboxOptions = {
  variant: 'weak',
  services: ['frontend', 'cart', 'cart-store'],
  replicas: { frontend: 1 },
};

/** A shop, a portal with quick drills and a visitor, for the tests of the enclosing `describe`. */
export function visitShop(options?: SandboxOptions): Visit {
  const visit = {} as Visit;
  beforeAll(async () => {
    await buildApp(new AbortController().signal);
    visit.sandbox = await startSandbox(options);
    visit.portal = await Portal.start({ config: quickDrills(visit.sandbox) });
    visit.visitor = await Visitor.arrive(visit.portal.url);
  }, START_TIMEOUT_MS);
  afterAll(async () => {
    await visit.visitor?.leave();
    await visit.portal?.stop();
    await visit.sandbox?.stop();
  });
  return visit;
}
