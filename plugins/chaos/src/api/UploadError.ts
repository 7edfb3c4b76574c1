import { common } from '../translations/messages/common';

/** An upload that did not reach the backend whole. */
export class UploadError extends Error {
  constructor(readonly kind: 'uploadBroke' | 'uploadTimedOut') {
    super(common.failures[kind]);
  }
}
