import {
  Box,
  Button,
  Dialog,
  DialogBody,
  DialogFooter,
  DialogHeader,
} from '@backstage/ui';
import { FormEvent, ReactNode } from 'react';
import { ChaosApi } from '../../../api/ChaosApi';
import { useAction } from '../../../hooks/useAction';
import { useTranslate } from '../../../translations';
import { FailureAlert } from '../FailureAlert';
import { Stack } from '../Stack';

/** A dialog that changes something in the backend, and stays open with the cause if that fails. */
export function FormDialog({
  title,
  label,
  destructive,
  isDisabled,
  width = 480,
  perform,
  onClose,
  children,
}: {
  title: string;
  /** Of the button that submits it. */
  label: string;
  destructive?: boolean;
  isDisabled?: boolean;
  width?: number;
  perform(api: ChaosApi): Promise<unknown>;
  onClose(): void;
  children: ReactNode;
}): JSX.Element {
  const t = useTranslate();
  const action = useAction(async api => {
    await perform(api);
    onClose();
  });
  function submit(event: FormEvent): void {
    event.preventDefault();
    if (!isDisabled) action.run();
  }
  return (
    <Dialog isOpen onOpenChange={onClose} width={width}>
      <DialogHeader>{title}</DialogHeader>
      <form onSubmit={submit} style={{ display: 'contents' }}>
        <DialogBody>
          <Stack>{children}</Stack>
        </DialogBody>
        {/* Outside the body, which may be scrolled away from its end. */}
        {action.error && (
          <Box p="3">
            <FailureAlert
              title={t('common.formDialog.failed', { label })}
              error={action.error}
            />
          </Box>
        )}
        <DialogFooter>
          <Button variant="secondary" onPress={onClose}>
            {t('common.formDialog.cancel')}
          </Button>
          <Button
            type="submit"
            destructive={destructive}
            isDisabled={isDisabled}
            isPending={action.isPending}
          >
            {label}
          </Button>
        </DialogFooter>
      </form>
    </Dialog>
  );
}
