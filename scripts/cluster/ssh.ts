import type { Machine } from './machine';

const SERVER = `HostKey /etc/ssh/host_key
PasswordAuthentication no
KbdInteractiveAuthentication no
MaxStartups 100
SetEnv PATH=/usr/local/bin
`;

async function newKey(machine: Machine, file: string): Promise<string> {
  await machine.run('ssh-keygen', '-q', '-t', 'ed25519', '-N', '', '-f', file);
  return machine.read(`${file}.pub`);
}

/** Starts sshd on each host, and lets home in. `MaxStartups` is raised as in the manual, and the time-outs are OpenSSH's defaults. */
export async function startSsh(home: Machine, hosts: Machine[]): Promise<void> {
  const homeKey = await newKey(home, '/root/.ssh/id_ed25519');
  const known = hosts.map(async (host) => {
    const hostKey = await newKey(host, '/etc/ssh/host_key');
    await host.write('/root/.ssh/authorized_keys', homeKey);
    await host.write('/etc/ssh/sshd_config', SERVER);
    await host.run('/usr/sbin/sshd', '-E', '/var/log/sshd.log');
    return `${host.name} ${hostKey}`;
  });
  await home.write('/root/.ssh/known_hosts', (await Promise.all(known)).join(''));
}
