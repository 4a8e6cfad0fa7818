import { anyOf } from './ask';

/** Patterns for the paths that titles name, which read the same in every language. */
export const DOCUMENT_FILE = anyOf('[\\w./-]+\\.(?:md|mdx|rst|adoc) docs/[\\w./-]*');
export const TEST_FILE =
  anyOf(`(?<![\\w.-])(?:tests?|\\x5f\\x5ftests\\x5f\\x5f|e2e)/(?:[\\w./*-]*[./]\\w*)?(?![\\w/])
  [\\w./-]*[.\\x5f](?:test|spec)\\.\\w+ \\btest\\x5f\\w+\\.\\w+`);
