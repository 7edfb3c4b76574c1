import { isGroupEntity, stringifyEntityRef } from '@backstage/catalog-model';
import { useRouteRef } from '@backstage/core-plugin-api';
import { useEntity } from '@backstage/plugin-catalog-react';
import { Route, Routes } from 'react-router-dom';
import { BasePathContext } from '../../../hooks/useBasePath';
import { entityContentRouteRef } from '../../../routes';
import { useTranslate } from '../../../translations';
import { CampaignsTab } from '../../campaigns/CampaignsTab';
import { Stack } from '../../common';
import { DrillView } from '../../reports/DrillView';
import { SafetyAlerts } from '../../safety/SafetyAlerts';
import { StopAllButton } from '../../safety/StopAllButton';
import { TeamOverview } from '../../teams/TeamOverview';
import { ServiceOverview } from '../ServiceOverview';

/** The Chaos tab of a Component, a Resource or a Group. */
export function EntityChaosContent(): JSX.Element {
  const t = useTranslate();
  const { entity } = useEntity();
  const entityRef = stringifyEntityRef(entity);
  const basePath = useRouteRef(entityContentRouteRef)();
  return (
    <BasePathContext.Provider value={basePath}>
      <Stack key={entityRef}>
        <SafetyAlerts entityRef={entityRef} />
        <Routes>
          <Route
            path="drills/:drillId"
            element={
              <DrillView
                back={{
                  href: basePath,
                  label: t('service.entityChaosContent.drillsOf', {
                    name: entity.metadata.name,
                  }),
                }}
                besideStop={<StopAllButton />}
              />
            }
          />
          <Route path="campaigns" element={<CampaignsTab />} />
          <Route
            path="*"
            element={
              isGroupEntity(entity) ? (
                <TeamOverview owner={entityRef} />
              ) : (
                <ServiceOverview entityRef={entityRef} />
              )
            }
          />
        </Routes>
      </Stack>
    </BasePathContext.Provider>
  );
}
