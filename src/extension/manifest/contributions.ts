import { type CardAction, SECTIONS } from '../../app/actions/action';
import { ACTIONS } from '../../app/actions/table';
import { COMMANDS, type EditorCommand, HAS_CARDS } from './commands';
import { type MenuItem, MENUS, onRow } from './menus';
import { WALKTHROUGH } from './walkthrough';

const commands = (): [string, EditorCommand][] => [
  ...Object.entries(COMMANDS),
  ...ACTIONS.map((action): [string, EditorCommand] => [
    action.name,
    // Research can also be asked about a selection, in a project with no cards.
    {
      label: () => action.label(),
      icon: action.icon,
      palette: action.name === 'askResearch' ? undefined : HAS_CARDS,
    },
  ]),
];

/** The commands' titles in the present language, as package.nls.json holds them. */
export const titles = (): Record<string, string> =>
  Object.fromEntries(commands().map(([name, { label }]) => [`command.${name}`, label()]));

function rowItems({ name, icon, many, place: [section, position], ...action }: CardAction): MenuItem[] {
  const order = SECTIONS.indexOf(section) + 1;
  const when = `${onRow(`can:${name}`)}${many ? '' : ' && !listMultiSelection'}`;
  const mayBeInline = icon && ('prominent' in action || 'shortcut' in action || action.next);
  return [
    [name, when, `${order}_${section}@${position}`],
    ...(mayBeInline
      ? [[name, onRow(`inline:${name}`), `inline@${order * 100 + position}`] satisfies MenuItem]
      : []),
  ];
}

/** The last two let the editor restore the panel and a diff after a reload. */
export const ACTIVATION_EVENTS = [
  'onStartupFinished',
  'onWebviewPanel:junro.route',
  'onFileSystem:junro-diff',
  'onFileSystem:junro-report',
];

/** The parts of package.json's `contributes` that are generated. */
export function contributions(): object {
  const menus = {
    ...MENUS,
    'view/item/context': [...(MENUS['view/item/context'] ?? []), ...ACTIONS.flatMap(rowItems)],
  };
  return {
    commands: commands().map(([name, { icon, enablement }]) => ({
      command: `junro.${name}`,
      title: `%command.${name}%`,
      category: 'Junro',
      icon: icon && `$(${icon})`,
      enablement,
    })),
    menus: {
      commandPalette: commands().flatMap(([name, { palette }]) =>
        palette ? { command: `junro.${name}`, when: palette } : [],
      ),
      ...Object.fromEntries(
        Object.entries(menus).map(([menu, items]) => [
          menu,
          items.map(([name, when, group]) => ({ command: `junro.${name}`, when, group })),
        ]),
      ),
    },
    walkthroughs: [WALKTHROUGH],
    keybindings: ACTIONS.flatMap(({ name, key }) =>
      key
        ? {
            command: `junro.${name}`,
            key,
            args: 'selection',
            when: 'focusedView == junro.cards && listHasSelectionOrFocus',
          }
        : [],
    ),
  };
}
