import { useBasePath } from '../../hooks/useBasePath';

/** The address of the list, of one campaign, or of the form for a new one. */
export function useCampaignsPath(): (
  view?: Partial<Record<'campaign' | 'new' | 'owner' | 'repeat', string>>,
) => string {
  const basePath = useBasePath();
  return view =>
    `${basePath}/campaigns${view ? `?${new URLSearchParams(view)}` : ''}`;
}
