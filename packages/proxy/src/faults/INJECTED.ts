export const INJECTED = {
  headers: { 'content-type': 'application/json' },
  body: '{"error":"Injected by a Faultline drill"}',
};
