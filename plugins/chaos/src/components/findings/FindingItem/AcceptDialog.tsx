import { Text, TextField } from '@backstage/ui';
import { Finding } from '@faultline/plugin-chaos-common';
import { DateTime } from 'luxon';
import { useState } from 'react';
import { useTranslate } from '../../../translations';
import { FormDialog } from '../../common';

export function AcceptDialog({
  finding,
  onClose,
}: {
  finding: Finding;
  onClose(): void;
}): JSX.Element {
  const t = useTranslate();
  const [until, setUntil] = useState(() =>
    DateTime.utc().plus({ days: 30 }).toISODate(),
  );
  const [reason, setReason] = useState('');
  return (
    <FormDialog
      title={t('findings.acceptDialog.acceptThisRisk')}
      label={t('findings.acceptDialog.accept')}
      perform={api =>
        api.acceptFinding(finding.id, { until: until.trim(), reason })
      }
      onClose={onClose}
    >
      <Text>
        {t('findings.acceptDialog.consequence', { title: finding.title })}
      </Text>
      <TextField
        label={t('findings.acceptDialog.until')}
        secondaryLabel={t('findings.acceptDialog.dateFormat')}
        isRequired
        value={until}
        onChange={setUntil}
      />
      <TextField
        label={t('findings.acceptDialog.reason')}
        secondaryLabel={t('findings.acceptDialog.forAuditLog')}
        isRequired
        maxLength={500}
        value={reason}
        onChange={setReason}
      />
    </FormDialog>
  );
}
