import {
  ApiSubject,
  RouteName,
  RoutePart,
} from '@faultline/plugin-chaos-common';
import { Request } from 'express';
import { Caller } from '../access/Access';

/** A request whose input has passed its route's schemas. */
export interface Call<Name> {
  caller: Caller;
  request: Request;
  params: RoutePart<Name, 'params'>;
  query: RoutePart<Name, 'query'>;
  body: RoutePart<Name, 'body'>;
  headers: RoutePart<Name, 'headers'>;
}

export interface Download {
  fileName: string;
  text: string;
}

type Answer<Reply> = Reply extends 'text/csv'
  ? Download
  : Reply extends 'text/markdown'
  ? string
  : Reply;

/** A handler for each route of these subjects. */
export type Handlers<Subject extends ApiSubject = ApiSubject> = {
  [Name in RouteName<Subject>]: (
    call: Call<Name>,
  ) => Promise<Answer<RoutePart<Name, 'reply'>>>;
};
