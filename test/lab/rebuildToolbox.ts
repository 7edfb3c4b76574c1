import { importToolbox } from './images';
import { TOOLBOX_IMAGE } from './labSettings';
import { runCommand } from './programs';
import { readLabStatus } from './readLabStatus';

runCommand(async () => {
  if (!readLabStatus()) throw new Error('No lab is up. Run: npm run lab:up');
  await importToolbox();
  console.log(
    `New containers of ${TOOLBOX_IMAGE} now run the current programs.`,
  );
});
