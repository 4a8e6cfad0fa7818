// Written by "npm run generate".
export * from './editing';
export * from './mark-done';
export * from './proposals';
export * from './ranking';
export * from './replan';
export * from './researching';
export * from './retrying';
export * from './reviewing';
export * from './running';
export * from './status';
