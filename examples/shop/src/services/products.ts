export interface Product {
  id: string;
  name: string;
  cents: number;
}

export interface ProductList {
  currency: string;
  /** When the prices were read, in ISO 8601. */
  asOf: string;
  products: Product[];
}

export interface Cart {
  items: { productId: string; quantity: number }[];
}

/** Priced in US dollars. */
export const PRODUCTS: Product[] = [
  { id: 'kettle', name: 'Copper kettle', cents: 5900 },
  { id: 'teapot', name: 'Cast-iron teapot', cents: 4200 },
  { id: 'mug', name: 'Stoneware mug', cents: 1400 },
  { id: 'grinder', name: 'Hand grinder', cents: 6500 },
  { id: 'scale', name: 'Kitchen scale', cents: 2800 },
];

export function noProducts(): ProductList {
  return { currency: 'USD', asOf: new Date().toISOString(), products: [] };
}

/** The shopper that a request names, ready to be put in a URL. */
export function userOf(query: URLSearchParams): string {
  return encodeURIComponent(query.get('user') || 'guest');
}
