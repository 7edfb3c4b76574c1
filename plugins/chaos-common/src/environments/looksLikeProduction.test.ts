import { looksLikeProduction } from './looksLikeProduction';

describe('looksLikeProduction', () => {
  it.each([
    'prod',
    'PROD-eu',
    'production',
    'shopprod',
    'prod1',
    'product-prod',
    'nonprod-to-prod',
    'gke_acme-prod_eu',
  ])('refuses %s', name => expect(looksLikeProduction(name)).toBe(true));

  it.each([
    'staging',
    'nonprod',
    'non-prod',
    'preprod',
    'pre-production',
    'product-catalog',
    'producer',
  ])('allows %s', name => expect(looksLikeProduction(name)).toBe(false));
});
