import { Button, ButtonProps } from '@backstage/ui';
import { useEffect, useState } from 'react';
import { Action } from '../../../hooks/useAction';

/**
 * Starts a draft that the backend checks first. A click also commits the field that was being typed
 * in, which sets off a new check: so the click is kept, and counts once that check allows it.
 */
export function CheckedButton({
  draft,
  isChecking,
  isAllowed,
  action,
  ...props
}: Pick<ButtonProps, 'children' | 'iconStart'> & {
  /** A click is forgotten if this changes before its check is in. */
  draft: unknown;
  isChecking: boolean;
  /** By the check of this very draft. */
  isAllowed: boolean;
  action: Action<[]>;
}): JSX.Element {
  const current = JSON.stringify(draft);
  const [clicked, setClicked] = useState<string>();

  useEffect(() => {
    if (clicked === undefined || (clicked === current && isChecking)) return;
    setClicked(undefined);
    if (clicked === current && isAllowed) action.run();
  }, [clicked, current, isChecking, isAllowed, action]);

  return (
    <Button
      {...props}
      isDisabled={!isChecking && !isAllowed}
      isPending={clicked !== undefined || action.isPending}
      onPress={() => setClicked(current)}
    />
  );
}
