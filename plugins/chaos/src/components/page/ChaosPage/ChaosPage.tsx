import { useRouteRef } from '@backstage/core-plugin-api';
import { ButtonLink, Container, Header, VisuallyHidden } from '@backstage/ui';
import {
  createSearchParams,
  Navigate,
  Route,
  Routes,
  useLocation,
} from 'react-router-dom';
import { BasePathContext, useBasePath } from '../../../hooks/useBasePath';
import { useQuery, WATCH } from '../../../hooks/useQuery';
import { rootRouteRef } from '../../../routes';
import { useTranslate } from '../../../translations';
import { ChaosIcon, Stack } from '../../common';
import { useRankingFilter } from '../../ranking/useRankingFilter';
import { DrillView } from '../../reports/DrillView';
import { SafetyAlerts } from '../../safety/SafetyAlerts';
import { StopAllButton } from '../../safety/StopAllButton';
import { getTabs } from './tabs';

function RunningLink(): JSX.Element | null {
  const t = useTranslate();
  const basePath = useBasePath();
  const { data } = useQuery('getDrills', [{ active: true, limit: 1 }], WATCH);
  if (!data?.total) return null;
  return (
    <ButtonLink
      variant="tertiary"
      iconStart={<ChaosIcon fontSize="small" />}
      href={`${basePath}/drills`}
    >
      {t('page.chaosPage.drillsRunning', { count: data.total })}
    </ButtonLink>
  );
}

/** The catalog-wide page. */
export function ChaosPage(): JSX.Element {
  const t = useTranslate();
  const basePath = useRouteRef(rootRouteRef)().replace(/\/$/, '');
  const { search } = useLocation();
  const tabs = getTabs(t);
  // From tab to tab, one keeps looking at the same services.
  const filter = createSearchParams(
    Object.entries(useRankingFilter()).filter(([, value]) => value),
  ).toString();
  return (
    <BasePathContext.Provider value={basePath}>
      <main>
        <VisuallyHidden>
          <h1>{t('page.chaosPage.chaosEngineering')}</h1>
        </VisuallyHidden>
        <Header
          title={t('page.chaosPage.chaos')}
          tabs={tabs.map(({ path, label }) => ({
            id: path,
            label,
            href: `${basePath}/${path}${filter && `?${filter}`}`,
          }))}
          customActions={
            <>
              <RunningLink />
              <StopAllButton />
            </>
          }
        />
        <Container>
          <Stack>
            <SafetyAlerts />
            <Routes>
              {tabs.map(({ path, element }) => (
                <Route key={path} path={path} element={element} />
              ))}
              <Route
                path="drills/:drillId"
                element={
                  <DrillView
                    back={{
                      href: `${basePath}/drills`,
                      label: t('page.chaosPage.allDrills'),
                    }}
                  />
                }
              />
              <Route
                path="*"
                element={
                  <Navigate
                    to={`${basePath}/${tabs[0].path}${search}`}
                    replace
                  />
                }
              />
            </Routes>
          </Stack>
        </Container>
      </main>
    </BasePathContext.Provider>
  );
}
