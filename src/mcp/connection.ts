import { admitClient, type Client } from '../app/agents/client';
import { narrowEnvironment } from '../app/agents/codex-variables';
import { currentBoard } from '../app/change';
import { openProject, type Project } from '../app/project';
import { countOf, newsFor } from '../core/attention/news';
import type { Reader } from '../core/board/board';

export interface ServerOptions {
  /** The agent for research that a client asks for. */
  agent?: string;
}

/** Holds the state of the one client that a server process serves. */
export class Connection {
  /** This is set when the client is the agent of one of Junro's own runs. */
  readonly run = process.env.JUNRO_RUN;
  /** Maps each run that this client claimed to the step whose result it has not yet received. */
  readonly claims = new Map<string, 'opening' | 'submitted' | undefined>();
  private admitted?: Promise<Client>;
  private firstLook?: Reader;

  constructor(
    private readonly start: Project,
    readonly options: ServerOptions,
    private readonly givenName: () => string | undefined,
  ) {}

  /** The project is opened for each call, because a `git init` during the chat moves the board. */
  async project(): Promise<Project> {
    const project = await openProject(this.start.root, this.start.programs);
    return { ...project, cannotStart: narrowEnvironment(this.givenName()) };
  }

  async name(): Promise<string> {
    return this.run || (await this.client()).name;
  }

  client(): Promise<Client> {
    const wanted =
      this.givenName()
        ?.match(/[\p{L}\p{N}]+/gu)
        ?.join('-')
        .slice(0, 40) ?? 'client';
    return (this.admitted ??= this.project()
      .then((project) => admitClient(project, wanted, this.firstLook))
      .catch((error: unknown) => {
        this.admitted = undefined;
        throw error;
      }));
  }

  /** Returns the line about changes that a reply may carry. A run's agent gets none, since it works on one card only. */
  async notice(): Promise<string | undefined> {
    if (this.run) return undefined;
    const board = await currentBoard(await this.project());
    if (board.revision === 0) {
      // Reading must not create a board in whichever folder a chat was opened.
      this.firstLook = { seq: 0, at: 0 };
      return undefined;
    }
    const { name, reader } = await this.client();
    const news = newsFor(board, name, reader);
    const count = countOf(news);
    if (count === 0) return undefined;
    const research = news.answers.length > 0 ? ', including research that you asked for' : '';
    return `${count} ${count === 1 ? 'change' : 'changes'} since you last looked${research} (read_changes).`;
  }
}
