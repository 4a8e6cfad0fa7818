import { completeReply } from './openapi';

/** When the primary rate limit ends, in seconds since 1970. */
export const RESET = 4_102_444_800;

const error = (status, message, headers = {}) => ({
  status,
  headers,
  body: completeReply('', status, { message }),
});

/** What GitHub answers in each kind of trouble. */
export const TROUBLE = {
  'signed-out': () => error(401, 'Requires authentication'),
  'bad-token': () => error(401, 'Bad credentials'),
  'no-access': () => error(403, 'Resource not accessible by personal access token'),
  'server-error': () => error(500, 'Server Error'),
  'primary-limit': ({ path }) => {
    const headers = { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': String(RESET) };
    const message = 'API rate limit exceeded for user ID 1.';
    return path === '/graphql'
      ? { status: 200, headers, body: { errors: [{ type: 'RATE_LIMITED', message }] } }
      : error(403, message, headers);
  },
  'secondary-limit': () =>
    error(403, 'You have exceeded a secondary rate limit. Please wait a few minutes before you try again.', {
      'retry-after': '120',
      'x-ratelimit-remaining': '4000',
      'x-ratelimit-reset': String(RESET),
    }),
};
