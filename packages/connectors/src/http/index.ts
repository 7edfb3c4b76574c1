// `@faultline/connectors/http`: for a module that needs none of the file readers or built-in sources.
export {
  configError,
  readChoice,
  readPositiveNumber,
  readStringMap,
} from './configError';
export { type HttpCall, HttpClient } from './HttpClient';
export { HttpError } from './HttpError';
export { type HttpOptions, readHttpOptions } from './readHttpOptions';
