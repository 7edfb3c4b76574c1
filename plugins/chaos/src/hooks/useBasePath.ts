import { createContext, useContext } from 'react';

export const BasePathContext = createContext('');

/** The path of the Chaos page or of the Chaos tab, whichever is open. Both show drills below it. */
export function useBasePath(): string {
  return useContext(BasePathContext);
}

export function useDrillPath(): (id: string) => string {
  const base = useBasePath();
  return id => `${base}/drills/${encodeURIComponent(id)}`;
}
