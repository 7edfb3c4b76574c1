import { writeFileSync } from 'node:fs';
import { FAULTS_PAGE, renderFaultsPage } from './renderFaultsPage';

writeFileSync(FAULTS_PAGE, renderFaultsPage());
