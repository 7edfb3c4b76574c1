import { useSidebarOpenState } from '@backstage/core-components';
import { makeStyles } from '@material-ui/core/styles';

const useStyles = makeStyles(theme => ({
  logo: {
    display: 'flex',
    alignItems: 'center',
    gap: 12,
    padding: '20px 0 12px 22px',
    color: theme.palette.navigation.selectedColor,
    fontSize: 20,
    lineHeight: '28px',
    fontWeight: 700,
  },
}));

export function PortalLogo(): JSX.Element {
  const { isOpen } = useSidebarOpenState();
  return (
    <div className={useStyles().logo}>
      <img src="/icon.svg" alt="" width={28} height={28} />
      {isOpen && 'Faultline'}
    </div>
  );
}
