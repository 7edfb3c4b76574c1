import { useQuery } from '../../../hooks/useQuery';
import { ConfirmButton } from '../../common';

export function StopAllButton(): JSX.Element | null {
  const { data } = useQuery('getSafety', []);
  if (data?.halt) return null;
  return (
    <ConfirmButton
      destructive
      label="Stop all"
      question="Stop every drill?"
      consequence="Every fault is removed now, in every environment. No drill can start until an administrator lifts this."
      perform={(api, reason) => api.stopAll({ reason })}
    />
  );
}
