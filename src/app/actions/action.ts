import * as z from 'zod';
import type { NextAction } from '../../core/attention/next-action';
import type { Card } from '../../core/board/card';
import type { Standing } from '../../core/board/groups';
import { awaitsReview } from '../../core/board/work';
import type { RunChoices } from '../../core/run/autopilot';
import type { Watcher } from '../checking/commands';
import type { Project } from '../project';
import type { Sent } from '../runs/send';

/** All that decides whether an action applies to a card. */
export interface Situation extends Standing {
  git: boolean;
}

/** How a front end puts questions to the person. Each resolves with undefined if they call it off. */
export interface Dialogs {
  /** Resolves with the button that was pressed. */
  confirm(question: string, detail: string, ...buttons: string[]): PromiseLike<string | undefined>;
  write(title: string, prompt: string, suggestions?: string[]): PromiseLike<string | undefined>;
}

export interface Call {
  project: Project;
  who: string;
  /** The cards as the caller last saw them. Unless the action takes `many`, there is only `card`. */
  card: Card;
  cards: Card[];
  /** The caller's defaults for any run that the action starts. */
  choices: RunChoices;
  watcher: Watcher;
  /** Tells the person what a slow action is waiting for. */
  report?: (text: string) => void;
}

export interface Performed {
  cards: Card[];
  /** What the person cannot see from the cards. */
  says?: string;
  /** The action that the person is asked about next, on these cards. */
  followedBy?: string;
  /** The runs that it started. */
  sent?: Sent;
  /** Set if a card that found no free slot is to start when there is one, with these choices. */
  queued?: RunChoices;
}

/** The parts of a card's menu, in order. */
export const SECTIONS = ['run', 'review', 'research', 'edit', 'rank', 'state'] as const;

export interface CardAction<Args extends z.ZodObject = z.ZodObject> {
  /** The editor's command is `junro.` and this. */
  name: string;
  label(): string;
  /** For a button, where the label alone would mislead. */
  buttonLabel?(card: Card): string;
  icon?: string;
  place: [section: (typeof SECTIONS)[number], position: number];
  /** A key that runs it on the sidebar's selection. */
  key?: string;
  applies(situation: Situation): boolean;
  /** Where it applies and moves the card on, so that it gets a button. */
  prominent?(situation: Situation): boolean;
  /** Where it also gets an icon on the sidebar's row. */
  shortcut?(situation: Situation): boolean;
  /** The panel has a form or a gesture for it, and so leaves it out of its menus. */
  sidebarOnly?: boolean;
  /** It is the best step for a card whose next action is this. */
  next?: NextAction;
  many?: boolean;
  agentMay?: boolean;
  /** It runs the checks, so it can take minutes and can be cancelled. */
  slow?: boolean;
  /** It starts a card's first run, so the editor offers to find the project's checks beforehand. */
  sends?: boolean;
  /** What to type in a terminal, with `ID` for the card. */
  typed?: string;
  /** Makes it a verb of the CLI. An option's name is that of its argument. */
  verb?: {
    name: string;
    description(): string;
    /** The argument that takes the words after the id. */
    words?: string;
    options?(): [flags: string, description: string][];
    /** It takes the options that choose an agent. */
    startsAgents?: boolean;
    /** It also takes those that say what to do at a limit. */
    waitsForLimits?: boolean;
    /** What it prints for each card, instead of the card's line of the list. */
    line?: (card: Card) => string;
  };
  args: Args;
  /** Asks for the arguments that `given` lacks, or for a confirmation. Undefined calls the action off. */
  ask?(dialogs: Dialogs, call: Call, given: z.infer<Args>): Promise<z.infer<Args> | undefined>;
  /** Absent for an action that opens a view. The part of the extension that has the view registers its command. */
  run?(call: Call, args: z.infer<Args>): Promise<Performed>;
}

const NO_ARGS = z.object({});

/** Ties `ask` and `run` to the type of `args`. */
export const action = <Args extends z.ZodObject = typeof NO_ARGS>(
  definition: Omit<CardAction<Args>, 'args'> & { args?: Args },
): CardAction => ({ args: NO_ARGS, ...definition });

export const always = (): boolean => true;

export const inGroup =
  (...groups: Standing['group'][]) =>
  ({ group }: Standing): boolean =>
    groups.includes(group);

/** The card awaits review, and the person has not paused it. */
export const isUpForReview = ({ card, group }: Standing): boolean =>
  group === 'attention' && awaitsReview(card);

/** The card is neither finished nor running. */
export const isIdle = inGroup('ready', 'blocked', 'missing', 'paused', 'attention');
