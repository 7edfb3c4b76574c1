import {
  Sidebar,
  SidebarDivider,
  SidebarGroup,
  SidebarItem,
  SidebarSpace,
} from '@backstage/core-components';
import { NavContentComponentProps } from '@backstage/plugin-app-react';
import { NotificationsSidebarItem } from '@backstage/plugin-notifications';
import MenuIcon from '@material-ui/icons/Menu';
import { PortalLogo } from './PortalLogo';
import { ThemeSwitch } from './ThemeSwitch';

export function PortalSidebar({
  navItems,
}: NavContentComponentProps): JSX.Element {
  const pages = navItems.withComponent(item => (
    <SidebarItem icon={() => item.icon} to={item.href} text={item.title} />
  ));
  // Notifications have an item of their own below, which counts the unread.
  pages.take('page:notifications');
  return (
    <Sidebar>
      <PortalLogo />
      <SidebarGroup label="Menu" icon={<MenuIcon />}>
        <SidebarDivider />
        {pages.take('page:chaos')}
        {pages.rest()}
        <SidebarSpace />
        <SidebarDivider />
        <NotificationsSidebarItem />
        <ThemeSwitch />
      </SidebarGroup>
    </Sidebar>
  );
}
