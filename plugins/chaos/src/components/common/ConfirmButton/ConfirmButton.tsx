import { Button, Text, TextField } from '@backstage/ui';
import { useState } from 'react';
import { ChaosApi } from '../../../api/ChaosApi';
import { useTranslate } from '../../../translations';
import { FormDialog } from '../FormDialog';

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
  const t = useTranslate();
  const [reason, setReason] = useState('');
  return (
    <FormDialog
      title={question}
      label={label}
      destructive={destructive}
      perform={api => perform(api, reason.trim() || undefined)}
      onClose={onClose}
    >
      <Text>{consequence}</Text>
      <TextField
        label={t('common.confirmButton.reason')}
        secondaryLabel={t('common.confirmButton.optionalForAuditLog')}
        maxLength={500}
        value={reason}
        onChange={setReason}
      />
    </FormDialog>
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
