import {
  Place,
  Service,
  TeamFigures,
  TeamStanding,
} from '@faultline/plugin-chaos-common';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Handlers } from '../api/Handlers';
import { CellSurvey } from '../coverage/CellSurvey';
import { FindingsFeature } from '../findings/createFindingsFeature';
import { Team, Teams } from '../ranking/Teams';
import { Trends } from './Trends';

/** So many services are surveyed before a guard or a Stop gets its turn. */
const SURVEYED_AT_ONCE = 500;

interface TeamParts {
  teams: Teams;
  trends: Trends;
  survey: CellSurvey;
  findings: Pick<FindingsFeature, 'scores' | 'countOpen'>;
  ranking: { places(): Promise<Place[]> };
}

type Row = TeamStanding['services'][number];

async function rowsOf(
  { survey, findings, ranking }: TeamParts,
  services: Service[],
): Promise<Row[]> {
  const scores = await findings.scores(services);
  const places = new Map(
    (await ranking.places()).map(({ service, rank, risk }) => [
      service,
      { rank, risk },
    ]),
  );
  const drillsByCell = new Map<string, number[]>();
  for (let at = 0; at < services.length; at += SURVEYED_AT_ONCE) {
    const among = new Set(
      services.slice(at, at + SURVEYED_AT_ONCE).map(({ id }) => id),
    );
    for (const { service, cells } of (
      await survey.riskiest({ among }, among.size)
    ).services)
      drillsByCell.set(
        service.id,
        cells.map(({ drills }) => drills),
      );
    await nextTurn();
  }
  return services
    .map(({ id, entityRef, owner }) => {
      const cells = drillsByCell.get(id) ?? [];
      return {
        service: id,
        entityRef: entityRef!,
        owner: owner!,
        place: places.get(id),
        score: scores.get(id)!,
        cells: cells.length,
        coveredCells: cells.filter(drills => drills > 0).length,
      };
    })
    .sort(
      (a, b) =>
        (a.place?.rank ?? places.size + 1) - (b.place?.rank ?? places.size + 1),
    );
}

export function teamHandlers(parts: TeamParts): Handlers<'teams'> {
  async function figuresOf(team: Team, rows: Row[]): Promise<TeamFigures> {
    const sum = (figure: 'score' | 'cells' | 'coveredCells'): number =>
      rows.reduce((total, row) => total + row[figure], 0);
    return {
      services: rows.length,
      score: rows.length > 0 ? Math.round(sum('score') / rows.length) : null,
      cells: sum('cells'),
      coveredCells: sum('coveredCells'),
      openFindings: await parts.findings.countOpen(team),
    };
  }

  return {
    getTrend: ({ query }) => parts.trends.of(query.team, query.days),
    async getStanding({ query }) {
      const team = await parts.teams.get(query.team);
      const rows = await rowsOf(parts, team.services);
      const servicesOf = Map.groupBy(team.services, ({ owner }) => owner);
      const teams: TeamStanding['teams'] = [];
      for (const [owner, own] of Map.groupBy(rows, row => row.owner)) {
        teams.push({
          owner,
          ...(await figuresOf(
            { groups: [owner], services: servicesOf.get(owner)! },
            own,
          )),
        });
        await nextTurn();
      }
      return { total: await figuresOf(team, rows), teams, services: rows };
    },
  };
}
