/** An experiment asks for more than it may. The message starts with the field's path. */
export class ConstraintError extends Error {
  readonly name: string = 'ConstraintError';
  /** The id of the pre-flight check that reports it. */
  readonly check: string = 'outside-constraints';
  /** Backstage replies with this status. */
  readonly statusCode = 400;
}

export class OutsideEnvironmentError extends ConstraintError {
  readonly name = 'OutsideEnvironmentError';
  readonly check = 'outside-environment';
}

export class TooManyReplicasError extends ConstraintError {
  readonly name = 'TooManyReplicasError';
  readonly check = 'too-many-replicas';
}

export class TooLongError extends ConstraintError {
  readonly name = 'TooLongError';
  readonly check = 'too-long';
}
