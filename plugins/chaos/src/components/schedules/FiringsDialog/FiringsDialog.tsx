import { Dialog, DialogBody, DialogHeader } from '@backstage/ui';
import { Schedule } from '@faultline/plugin-chaos-common';
import { formatTime } from '../../../format/formatTime';
import { useQuery, WATCH } from '../../../hooks/useQuery';
import { useTranslate } from '../../../translations';
import { DataTable, Empty, Loaded } from '../../common';
import { FiringState } from '../FiringState';

export function FiringsDialog({
  schedule: { id, name, timeZone },
  onClose,
}: {
  schedule: Schedule;
  onClose(): void;
}): JSX.Element {
  const t = useTranslate();
  return (
    <Dialog isOpen onOpenChange={onClose} width={760}>
      <DialogHeader>
        {t('schedules.firingsDialog.historyOf', { name })}
      </DialogHeader>
      <DialogBody>
        <Loaded
          query={useQuery('getFirings', [id], WATCH)}
          what={t('schedules.firingsDialog.what')}
        >
          {({ items }) =>
            items.length === 0 ? (
              <Empty title={t('schedules.firingsDialog.itHasNotBeen')}>
                {t('schedules.firingsDialog.itHasNotBeenHint')}
              </Empty>
            ) : (
              <DataTable
                label={t('schedules.firingsDialog.history')}
                items={items}
                keyOf={({ at }) => at}
                columns={[
                  {
                    title: t('schedules.firingsDialog.slot', { timeZone }),
                    width: 220,
                    isRowHeader: true,
                    cell: ({ at }) =>
                      formatTime(at, {
                        zone: timeZone,
                        locale: t('common.locale'),
                      }),
                  },
                  {
                    title: t('schedules.firingsDialog.outcome'),
                    cell: firing => <FiringState firing={firing} />,
                  },
                ]}
              />
            )
          }
        </Loaded>
      </DialogBody>
    </Dialog>
  );
}
