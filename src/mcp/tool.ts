import type * as z from 'zod';
import type { Project } from '../app/project';
import type { Connection } from './connection';

export interface Call {
  project: Project;
  connection: Connection;
  /** Aborts when the client has cancelled or gone, and so will not hear the reply. */
  cancelled: AbortSignal;
  /** Also aborts when the client's own time limit draws near. */
  patience: AbortSignal;
}

/** What instructs the model is in English. What it passes on, such as a refusal, is in the person's language. */
export interface Tool<Input extends z.ZodObject = z.ZodObject> {
  name: string;
  description: string;
  input: Input;
  readOnly?: boolean;
  /** Also offered to the agent of one of Junro's own runs. */
  inRuns?: boolean;
  /** Its result is sent as JSON. */
  answer(input: z.infer<Input>, call: Call): Promise<object>;
}

/** Only ties `answer` to the type of `input`. */
export const tool = <Input extends z.ZodObject>(definition: Tool<Input>): Tool => definition;
