import { ResponseError } from '@backstage/errors';
import { Translate } from '../translations';
import { UploadError } from './UploadError';

/** Undefined when the backend gave no answer. */
export function statusOf(error: Error): number | undefined {
  return error instanceof ResponseError ? error.statusCode : undefined;
}

/** The backend's own words where it answered, and otherwise what to check. */
export function describeFailure(t: Translate, error: Error): string {
  if (error instanceof ResponseError) return error.cause.message;
  if (error instanceof UploadError) return t(`common.failures.${error.kind}`);
  return error.name === 'TypeError' || error.name === 'TimeoutError'
    ? t('common.failures.noAnswer')
    : error.message;
}
