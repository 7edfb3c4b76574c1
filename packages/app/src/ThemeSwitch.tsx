import { SidebarItem } from '@backstage/core-components';
import { coreApis, useApi } from '@backstage/frontend-plugin-api';
import { useTheme } from '@material-ui/core/styles';
import ThemeIcon from '@material-ui/icons/Brightness6';

export function ThemeSwitch(): JSX.Element {
  const themes = useApi(coreApis.appTheme);
  const other = useTheme().palette.type === 'dark' ? 'light' : 'dark';
  return (
    <SidebarItem
      icon={ThemeIcon}
      text={other === 'dark' ? 'Dark theme' : 'Light theme'}
      onClick={() => themes.setActiveThemeId(other)}
    />
  );
}
