import { Dialog, DialogBody, DialogHeader } from '@backstage/ui';
import { Schedule } from '@faultline/plugin-chaos-common';
import { formatTime } from '../../../format/formatTime';
import { useQuery, WATCH } from '../../../hooks/useQuery';
import { DataTable, Empty, Loaded } from '../../common';
import { FiringState } from '../FiringState';

export function FiringsDialog({
  schedule: { id, name, timeZone },
  onClose,
}: {
  schedule: Schedule;
  onClose(): void;
}): JSX.Element {
  return (
    <Dialog isOpen onOpenChange={onClose} width={760}>
      <DialogHeader>History of {name}</DialogHeader>
      <DialogBody>
        <Loaded query={useQuery('getFirings', [id], WATCH)} what="the history">
          {({ items }) =>
            items.length === 0 ? (
              <Empty title="It has not been due yet">
                Each slot will be listed here, with its drill or why it was
                skipped.
              </Empty>
            ) : (
              <DataTable
                label="History"
                items={items}
                keyOf={({ at }) => at}
                columns={[
                  {
                    title: `Slot (${timeZone})`,
                    width: 220,
                    isRowHeader: true,
                    cell: ({ at }) => formatTime(at, timeZone),
                  },
                  {
                    title: 'Outcome',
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
