import { InputError } from '@backstage/errors';
import {
  applyOverrides,
  fileNameOf,
  locateProblem,
  titleOf,
  writeExperimentFile,
} from '@faultline/core';
import {
  ANNOTATIONS,
  ExperimentFile,
  ExperimentFolder,
  Service,
  writtenStepsOf,
} from '@faultline/plugin-chaos-common';
import pLimit from 'p-limit';
import { Access, Caller } from '../access/Access';
import { Handlers } from '../api/Handlers';
import { DrillService } from '../drills/DrillService';
import { DrillStore } from '../drills/store/DrillStore';
import {
  ExperimentService,
  OfferChoice,
} from '../experiments/ExperimentService';
import { messageOf } from '../platform/messageOf';
import { DrillContext } from '../preflight/DrillContext';
import { ExperimentFolders, FolderEntry } from './ExperimentFolders';
import { FileCompleter, movedTo } from './FileCompleter';
import { SCHEMAS_PATH } from './serveSchemas';

const CONCURRENT_FILES = 4;

export function fileHandlers(parts: {
  access: Access;
  context: DrillContext;
  drills: DrillService;
  store: DrillStore;
  experiments: ExperimentService;
  completer: FileCompleter;
  folders: ExperimentFolders;
}): Handlers<'files'> {
  const { access, context, drills, store, experiments, completer, folders } =
    parts;

  async function offeredFile(
    service: Service,
    choice: OfferChoice,
  ): Promise<ExperimentFile> {
    const { target, fault, blastRadius } = await experiments.choose(
      service,
      choice,
    );
    const { environment } = blastRadius;
    return { target, fault, blastRadius: { environment } };
  }

  async function offerOf(
    caller: Caller,
    entry: FolderEntry,
    environment?: string,
  ): Promise<ExperimentFolder['files'][0]> {
    if (!('file' in entry)) return entry;
    const { name, file } = entry;
    const { description } = file.value;
    try {
      const experiment = await completer.complete(
        caller,
        movedTo(file.value, environment),
      );
      const targets = await experiments.targetsOf(experiment);
      // It is made only to be checked, and never queued.
      await drills.create(targets, experiment, { startedBy: caller.name });
      const refusals = await Promise.all(
        targets.map(service => access.whyMayNotRun(caller, service)),
      );
      const [title, forbidden] = [titleOf(experiment), refusals.find(Boolean)];
      return { name, description, title, experiment, forbidden };
    } catch (error) {
      const problem = locateProblem(file, messageOf(error));
      return { name, description, problem };
    }
  }

  return {
    async startFromFile({ caller, body, headers }) {
      const { file, overrides, environment, faultType, dependency } = body;
      const first = file && writtenStepsOf(file)[0].target.service;
      if (!first && !body.entityRef)
        throw new InputError('entityRef: is needed where there is no file.');
      if (file && (faultType || dependency))
        throw new InputError(
          'faultType and dependency choose an offer, so they cannot go with a file.',
        );
      const request = {
        ...body,
        entityRef:
          body.entityRef ?? (await experiments.serviceById(first!)).entityRef!,
        idempotencyKey: headers['idempotency-key'],
      };
      return drills.start(caller, request, async service => {
        if (first && first !== service.id)
          throw new InputError(
            `target: it drills ${first}, and not ${service.id}.`,
          );
        const written = file ?? (await offeredFile(service, request));
        return completer.complete(
          caller,
          applyOverrides(movedTo(written, environment), overrides),
          overrides,
        );
      });
    },

    async getExperimentFile({ params }) {
      const { experiment } = await store.report(params.id);
      return {
        fileName: fileNameOf(experiment),
        text: writeExperimentFile(
          experiment,
          `${
            context.portalUrl ?? ''
          }/api/chaos${SCHEMAS_PATH}/experiment.schema.json`,
        ),
      };
    },

    async getExperimentFolder({ caller, query }) {
      const service = await experiments.serviceByRef(query.entityRef);
      const folder = service.annotations[ANNOTATIONS.experiments];
      const limit = pLimit(CONCURRENT_FILES);
      return folders.of(service).then(
        async (entries = []) => ({
          folder,
          files: await Promise.all(
            entries.map(entry =>
              limit(() => offerOf(caller, entry, query.environment)),
            ),
          ),
        }),
        error => ({ folder, problem: messageOf(error), files: [] }),
      );
    },
  };
}
