import { Changes } from './files/Changes';

/** A part of the installation, which a person sees and agrees to as a whole. */
export interface Step {
  title: string;
  changes: Changes;
  /** What it does besides changing files. Empty if nothing. */
  actions: string;
  apply(signal: AbortSignal): Promise<void>;
}
