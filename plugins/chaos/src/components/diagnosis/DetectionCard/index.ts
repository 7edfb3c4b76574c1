export { DetectionCard } from './DetectionCard';
