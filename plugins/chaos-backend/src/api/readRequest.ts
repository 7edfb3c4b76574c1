import { InputError } from '@backstage/errors';
import express, { Router } from 'express';

/** PostgreSQL can neither store nor look up this character. */
function refuseNul(place: string, value: unknown): unknown {
  if (typeof value === 'string' && value.includes('\0'))
    throw new InputError(`${place}: must have no NUL character.`);
  return value;
}

export function readRequest(): Router {
  return Router().use((request, _response, next) => {
    refuseNul('The address', request.url.replaceAll('%00', '\0'));
    next();
  }, express.json({ limit: '512kb', reviver: refuseNul }));
}
