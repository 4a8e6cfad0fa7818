import * as z from 'zod';
import { type Change, isTestFile, removedTests } from './check-tampering';
import type { Flag } from './proof';

const MOST_ITEMS = 20;
const MANIFEST =
  /(^|\/)(package\.json|Cargo\.toml|go\.mod|pyproject\.toml|requirements[\w.-]*\.txt|Pipfile|Gemfile|composer\.json|pom\.xml|build\.gradle(\.kts)?|pubspec\.yaml|[\w.-]+\.csproj)$/;
const MIGRATION = /(^|\/)(migrations?|migrate|alembic\/versions)\/|\.sql$|(^|\/)schema\.prisma$/i;

const LOCK_FILE =
  /(^|\/)([\w.-]+\.lockb?|package-lock\.json|npm-shrinkwrap\.json|pnpm-(lock|workspace)\.yaml|go\.sum)$/;

const isManifest = (path: string): boolean => MANIFEST.test(path);
/** Changing one of these files means that the project's set-up must run again. */
export const isDependencyFile = (path: string): boolean => isManifest(path) || LOCK_FILE.test(path);
export const isPackageJson = (path: string): boolean => /(^|\/)package\.json$/.test(path);

const Packages = z.record(z.string(), z.unknown()).catch({});
const PackageJson = z
  .object({
    dependencies: Packages,
    devDependencies: Packages,
    optionalDependencies: Packages,
    peerDependencies: Packages,
  })
  .transform((sections) => Object.values(sections).flatMap((packages) => Object.keys(packages)))
  .catch([]);

/** A changed package.json, as parsed JSON. */
export interface ManifestChange {
  path: string;
  before: unknown;
  after: unknown;
}

/** Finds the parts of a change that the person should look at, whatever its author and reviewer say. */
export function flagsOf(changes: readonly Change[], packageFiles: ManifestChange[]): Flag[] {
  const packages = packageFiles.flatMap(({ before, after }) => {
    const had = new Set(PackageJson.parse(before));
    return PackageJson.parse(after).filter((name) => !had.has(name));
  });
  const grown = changes.filter(({ path, growth }) => isManifest(path) && !isPackageJson(path) && growth > 0);
  const migrations = changes.filter(({ path }) => MIGRATION.test(path) && !isTestFile(path));
  const flags: Flag[] = [
    { kind: 'dependency', items: [...new Set(packages), ...grown.map(({ path }) => path)] },
    { kind: 'migration', items: migrations.map(({ path }) => path) },
    { kind: 'removed-tests', items: removedTests(changes) },
  ];
  return flags.flatMap(({ kind, items }) =>
    items.length > 0 ? { kind, items: items.slice(0, MOST_ITEMS) } : [],
  );
}
