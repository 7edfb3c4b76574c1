import SvgIcon, { SvgIconProps } from '@material-ui/core/SvgIcon';

export function ChaosIcon(props: SvgIconProps): JSX.Element {
  return (
    <SvgIcon {...props}>
      <path
        d="M2 13h5l3-9 4 16 3-7h5"
        fill="none"
        stroke="currentColor"
        strokeWidth={2}
        strokeLinecap="round"
        strokeLinejoin="round"
      />
    </SvgIcon>
  );
}
