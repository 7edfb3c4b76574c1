import fc from 'fast-check';
import { normaliseName } from './normaliseName';

describe('normaliseName', () => {
  it.each([
    [' Cart ', 'cart'],
    ['Order Service', 'order-service'],
    ['payment-v2', 'payment'],
    ['payment-v1.2.3', 'payment'],
    ['payment-1.2.3', 'payment'],
    ['payment-7d9f8b', 'payment'],
    ['payment-v2-7d9f8b', 'payment'],
    ['cart-7d9f8b6c5-x2x9k', 'cart'],
    ['reviews-v3-5f6b7c8d9b-qwrtz', 'reviews'],
  ])('reads %s as %s', (name, expected) => {
    expect(normaliseName(name)).toBe(expected);
  });

  it.each([
    'api-facade',
    'order-v2beta',
    'api-v2-gateway',
    'signer-ed25519',
    'store-10001',
    'proxy-http2',
    'web-decade',
    'search-backend-proxy',
    'v2',
    '-v2',
  ])('leaves %s alone', name => {
    expect(normaliseName(name)).toBe(name);
  });

  it('has nothing left to do on its own result', () => {
    const name = fc.stringMatching(/^[a-fvx1-3. -]{0,30}$/);
    fc.assert(
      fc.property(name, text => {
        expect(normaliseName(normaliseName(text))).toBe(normaliseName(text));
      }),
      { seed: 1 },
    );
  });
});
