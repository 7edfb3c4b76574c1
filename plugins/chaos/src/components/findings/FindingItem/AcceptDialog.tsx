import { Text, TextField } from '@backstage/ui';
import { Finding } from '@faultline/plugin-chaos-common';
import { DateTime } from 'luxon';
import { useState } from 'react';
import { FormDialog } from '../../common';

export function AcceptDialog({
  finding,
  onClose,
}: {
  finding: Finding;
  onClose(): void;
}): JSX.Element {
  const [until, setUntil] = useState(() =>
    DateTime.utc().plus({ days: 30 }).toISODate(),
  );
  const [reason, setReason] = useState('');
  return (
    <FormDialog
      title="Accept this risk?"
      label="Accept"
      perform={api =>
        api.acceptFinding(finding.id, { until: until.trim(), reason })
      }
      onClose={onClose}
    >
      <Text>
        {finding.title}. While it is accepted it does not block the gate, but
        still lowers the score. It opens again by itself after the date.
      </Text>
      <TextField
        label="Until"
        secondaryLabel="YYYY-MM-DD, at most a year ahead"
        isRequired
        value={until}
        onChange={setUntil}
      />
      <TextField
        label="Reason"
        secondaryLabel="for the audit log"
        isRequired
        maxLength={500}
        value={reason}
        onChange={setReason}
      />
    </FormDialog>
  );
}
