/** When a fault was seen to be gone, or else why that is in doubt. */
export type Removal =
  | { goneAt: number }
  | { goneAt?: undefined; doubt: string };
