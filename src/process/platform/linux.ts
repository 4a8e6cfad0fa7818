import type { Platform } from './platform';
import { posix, untilStdinCloses } from './posix';

const WHY = 'Cards are running or waiting';
/** `idle` is not inhibited, because some desktops would then never lock the screen. */
const SYSTEMD = ['systemd-inhibit', '--what=sleep', '--mode=block', '--who=Junro', `--why=${WHY}`];
/** Before systemd 257, a person's own inhibitor does not keep their GNOME session from suspending. */
const GNOME = ['gnome-session-inhibit', '--inhibit', 'suspend', '--app-id', 'Junro', '--reason', WHY];

export const linux: Platform = {
  ...posix,
  name: 'linux',
  localeIsInEnvironment: true,
  awakeCommands: ({ XDG_CURRENT_DESKTOP = '' }, trial) =>
    [SYSTEMD, ...(XDG_CURRENT_DESKTOP.includes('GNOME') ? [GNOME] : [])].map((inhibit) => [
      ...inhibit,
      ...untilStdinCloses(trial),
    ]),
};
