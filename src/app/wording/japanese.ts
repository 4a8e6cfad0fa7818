import bundle from '../../../l10n/bundle.l10n.ja.json';

/** Built into a file of its own, which travels with the other programs and which English never reads. */
export const japanese = bundle;
