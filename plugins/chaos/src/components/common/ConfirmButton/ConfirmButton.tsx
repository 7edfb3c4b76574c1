import {
  Button,
  Dialog,
  DialogBody,
  DialogFooter,
  DialogHeader,
  Text,
  TextField,
} from '@backstage/ui';
import { FormEvent, useState } from 'react';
import { ChaosApi } from '../../../api/ChaosApi';
import { useAction } from '../../../hooks/useAction';
import { FailureAlert } from '../FailureAlert';
import { Stack } from '../Stack';

interface Props {
  label: string;
  question: string;
  consequence: string;
  destructive?: boolean;
  perform(api: ChaosApi, reason?: string): Promise<unknown>;
}

function Confirmation({
  label,
  question,
  consequence,
  destructive,
  perform,
  onClose,
}: Props & { onClose(): void }): JSX.Element {
  const [reason, setReason] = useState('');
  const action = useAction(async api => {
    await perform(api, reason.trim() || undefined);
    onClose();
  });
  function submit(event: FormEvent): void {
    event.preventDefault();
    action.run();
  }
  return (
    <Dialog isOpen onOpenChange={onClose} width={480}>
      <DialogHeader>{question}</DialogHeader>
      <form onSubmit={submit}>
        <DialogBody>
          <Stack>
            <Text>{consequence}</Text>
            <TextField
              label="Reason"
              secondaryLabel="optional, for the audit log"
              maxLength={500}
              value={reason}
              onChange={setReason}
            />
            <FailureAlert title={`${label} failed`} error={action.error} />
          </Stack>
        </DialogBody>
        <DialogFooter>
          <Button variant="secondary" onPress={onClose}>
            Cancel
          </Button>
          <Button
            type="submit"
            destructive={destructive}
            isPending={action.isPending}
          >
            {label}
          </Button>
        </DialogFooter>
      </form>
    </Dialog>
  );
}

/** A button for a change that affects others: it says what will happen, and asks why. */
export function ConfirmButton(props: Props): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button
        variant={props.destructive ? 'primary' : 'secondary'}
        destructive={props.destructive}
        onPress={() => setOpen(true)}
      >
        {props.label}
      </Button>
      {isOpen && <Confirmation {...props} onClose={() => setOpen(false)} />}
    </>
  );
}
