import { compareCampaigns } from '@faultline/core';
import {
  campaignComparisonQuerySchema,
  campaignIdSchema,
  campaignQuerySchema,
  reasonSchema,
  startCampaignSchema,
} from '@faultline/plugin-chaos-common';
import { Request, Router } from 'express';
import PromiseRouter from 'express-promise-router';
import { Access } from '../access/Access';
import { Analysis } from '../platform/Analysis';
import { parseInput } from '../platform/parseInput';
import { CampaignService } from './CampaignService';
import { runsToCsv } from './runsToCsv';

const idOf = (request: Request): string =>
  parseInput(campaignIdSchema, request.params).id;

export function campaignRouter(
  access: Access,
  campaigns: CampaignService,
  analysis: Analysis,
): Router {
  const router = PromiseRouter();
  router.post('/campaign-previews', async (request, response) => {
    response.json(
      await campaigns.preview(
        await access.requireRead(request),
        parseInput(startCampaignSchema, request.body ?? {}),
      ),
    );
  });
  router.post('/campaigns', async (request, response) => {
    response
      .status(201)
      .json(
        await campaigns.start(
          await access.requireRead(request),
          parseInput(startCampaignSchema, request.body ?? {}),
        ),
      );
  });
  router.get('/campaigns', async (request, response) => {
    await access.requireRead(request);
    response.json(
      await campaigns.list(parseInput(campaignQuerySchema, request.query)),
    );
  });
  router.get('/campaigns/:id', async (request, response) => {
    await access.requireRead(request);
    response.json(await campaigns.get(idOf(request)));
  });
  router.get('/campaigns/:id/runs.csv', async (request, response) => {
    await access.requireRead(request);
    const campaign = await campaigns.get(idOf(request));
    response
      .attachment(`campaign-${campaign.id}.csv`)
      .send(runsToCsv(campaign));
  });
  router.get('/campaigns/:id/comparison', async (request, response) => {
    await access.requireRead(request);
    const query = parseInput(campaignComparisonQuerySchema, request.query);
    const [first, second] = [
      await campaigns.get(idOf(request)),
      await campaigns.get(query.with),
    ];
    response.json(await analysis.run(compareCampaigns, [first, second, query]));
  });
  for (const action of ['pause', 'resume', 'stop'] as const)
    router.post(`/campaigns/:id/${action}`, async (request, response) => {
      const { reason } = parseInput(reasonSchema, request.body ?? {});
      response.json(
        await campaigns[action](
          await access.callerOf(request),
          idOf(request),
          reason,
        ),
      );
    });
  return router;
}
