import { useRouteRef } from '@backstage/core-plugin-api';
import { ButtonLink, Container, Header, VisuallyHidden } from '@backstage/ui';
import {
  createSearchParams,
  Navigate,
  Route,
  Routes,
  useLocation,
} from 'react-router-dom';
import { countOf } from '../../../format/words';
import { BasePathContext, useBasePath } from '../../../hooks/useBasePath';
import { useQuery, WATCH } from '../../../hooks/useQuery';
import { rootRouteRef } from '../../../routes';
import { ChaosIcon, Stack } from '../../common';
import { useRankingFilter } from '../../ranking/useRankingFilter';
import { DrillView } from '../../reports/DrillView';
import { SafetyAlerts } from '../../safety/SafetyAlerts';
import { StopAllButton } from '../../safety/StopAllButton';
import { TABS } from './tabs';

function RunningLink(): JSX.Element | null {
  const basePath = useBasePath();
  const { data } = useQuery('getDrills', [{ active: true, limit: 1 }], WATCH);
  if (!data?.total) return null;
  return (
    <ButtonLink
      variant="tertiary"
      iconStart={<ChaosIcon fontSize="small" />}
      href={`${basePath}/drills`}
    >
      {countOf(data.total, 'drill')} running
    </ButtonLink>
  );
}

/** The catalog-wide page. */
export function ChaosPage(): JSX.Element {
  const basePath = useRouteRef(rootRouteRef)().replace(/\/$/, '');
  const { search } = useLocation();
  // From tab to tab, one keeps looking at the same services.
  const filter = createSearchParams(
    Object.entries(useRankingFilter()).filter(([, value]) => value),
  ).toString();
  return (
    <BasePathContext.Provider value={basePath}>
      <main>
        <VisuallyHidden>
          <h1>Chaos engineering</h1>
        </VisuallyHidden>
        <Header
          title="Chaos"
          tabs={TABS.map(({ path, label }) => ({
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
              {TABS.map(({ path, element }) => (
                <Route key={path} path={path} element={element} />
              ))}
              <Route
                path="drills/:drillId"
                element={
                  <DrillView
                    back={{ href: `${basePath}/drills`, label: 'All drills' }}
                  />
                }
              />
              <Route
                path="*"
                element={
                  <Navigate
                    to={`${basePath}/${TABS[0].path}${search}`}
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
