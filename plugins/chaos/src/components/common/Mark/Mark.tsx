import CancelIcon from '@material-ui/icons/Cancel';
import CheckCircleIcon from '@material-ui/icons/CheckCircle';
import { colorOf } from '../../../format/tones';
import { useTranslate } from '../../../translations';

/** A tick or a cross. */
export function Mark({ isGood }: { isGood: boolean }): JSX.Element {
  const t = useTranslate();
  const Icon = isGood ? CheckCircleIcon : CancelIcon;
  return (
    <Icon
      titleAccess={isGood ? t('common.mark.yes') : t('common.mark.no')}
      style={{
        fontSize: 18,
        flexShrink: 0,
        marginTop: 1,
        color: colorOf(isGood ? 'success' : 'danger'),
      }}
    />
  );
}
