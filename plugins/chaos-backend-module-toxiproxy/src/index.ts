export { chaosModuleToxiproxy as default } from './module';
