import { capture } from '../process/spawn';
import { gh, hasGh } from './gh';

export interface Repository {
  host: string;
  owner: string;
  name: string;
}

const HOST = String.raw`(?:[^@/]+@)?(?<host>\w[\w.-]+)`;
const PATH = String.raw`(?<owner>\w[\w-]*)/(?<name>[\w.-]+?)(?:\.git)?/*`;
const WEB_URL = new RegExp(String.raw`^(?:https?|git)://${HOST}(?::\d+)?/${PATH}$`, 'i');
const SSH_URL = new RegExp(String.raw`^(?:git\+ssh|ssh\+git|ssh)://${HOST}(?::\d+)?/${PATH}$`, 'i');
const SCP_URL = new RegExp(`^${HOST}:/?${PATH}$`, 'i');

/** The repository that a remote's URL names, if it has GitHub's shape. Any host passes. */
export function parseRemoteUrl(url: string): Repository | undefined {
  const { host, owner, name } = (WEB_URL.exec(url) ?? SSH_URL.exec(url) ?? SCP_URL.exec(url))?.groups ?? {};
  return host && owner && name ? { host: plainHost(host), owner, name } : undefined;
}

const plainHost = (host: string): string => host.toLowerCase().replace(/^(www|ssh)\.(?=github\.com$)/, '');

/** GitHub's own hosts, and those that gh has been told of. No other host is asked, since gh might send it a token. */
export async function isGitHubHost(host: string): Promise<boolean> {
  if (host === 'github.com' || host.endsWith('.ghe.com') || host === process.env.GH_HOST?.toLowerCase())
    return true;
  return (await hasGh()) && (await gh(['config', 'get', '--host', host, 'user'])).stdout.trim() !== '';
}

/** Undefined if the remote is not on GitHub. */
export async function repositoryAt(url: string): Promise<Repository | undefined> {
  const repository = parseRemoteUrl(url);
  if (!repository || (await isGitHubHost(repository.host))) return repository;
  const host = WEB_URL.test(url) ? repository.host : await hostOfAlias(repository.host);
  return host !== repository.host && (await isGitHubHost(host)) ? { ...repository, host } : undefined;
}

/** People with two accounts give GitHub another name in their SSH configuration. `-G` only prints it. */
async function hostOfAlias(alias: string): Promise<string> {
  const settings = await capture(['ssh', '-G', alias], { timeout: 5000 }).catch(() => undefined);
  return plainHost(/^hostname (\S+)/m.exec(settings?.stdout ?? '')?.[1] ?? alias);
}
