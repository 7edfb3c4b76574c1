import { FINDING_DOCUMENT_TYPE } from '@faultline/plugin-chaos-common';

export function isFindingResult({ type }: { type: string }): boolean {
  return type === FINDING_DOCUMENT_TYPE;
}
