export { DiagnosisCards } from './DiagnosisCards';
