import type { Browser, BrowserContext } from 'playwright-core';
import { launchBrowser } from '../../../scripts/editor/browser';
import { writeRemoteSettings, type Settings } from '../../../scripts/editor/profile';
import { startCodeServer, type CodeServer, type ServerOptions } from '../../../scripts/editor/server';
import { VSIX } from '../../../scripts/programs';
import { BRIEFLY, PATIENCE_MS, retry } from './waiting';
import { EditorWindow } from './window';

/** Puts terminals and dialogs into the page, where they can be read, and holds the screen still. */
const READABLE: Settings = {
  'terminal.integrated.gpuAcceleration': 'off',
  'terminal.integrated.tabs.hideCondition': 'never',
  'terminal.integrated.initialHint': false,
  'window.dialogStyle': 'custom',
  'window.confirmBeforeClose': 'never',
  'workbench.reduceMotion': 'on',
  'workbench.welcomePage.walkthroughs.openOnInstall': false,
  'workbench.colorTheme': 'Dark Modern',
  'editor.minimap.enabled': false,
  'remote.autoForwardPorts': false,
};

/** With no GPU, drawing a spinner starves the page's timers, and the sidebar then lags by seconds on a busy machine. */
const NO_SPINNERS = `{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync('[class*="codicon"], [class*="codicon"]::before, .progress-bit { animation: none !important }');
  document.adoptedStyleSheets.push(sheet);
}`;

const THEMES = {
  light: { name: 'Light Modern', marker: 'vs' },
  dark: { name: 'Dark Modern', marker: 'vs-dark' },
  'high-contrast': { name: 'Default High Contrast', marker: 'hc-black' },
};

/** A real editor with `junro.vsix` installed, and the browser that shows its windows. */
export class Editor {
  private changed: Settings = {};

  private constructor(
    readonly server: CodeServer,
    private readonly browser: Browser,
    private readonly context: BrowserContext,
  ) {}

  static async start(options: ServerOptions = {}): Promise<Editor> {
    const settings = { ...READABLE, ...options.settings };
    const server = await startCodeServer({ vsix: VSIX, ...options, settings });
    try {
      const browser = await launchBrowser();
      const context = await browser.newContext({
        viewport: { width: 1440, height: 900 },
        permissions: ['clipboard-read', 'clipboard-write'],
        locale: options.language ?? 'en',
      });
      context.setDefaultTimeout(PATIENCE_MS);
      await context.addInitScript(NO_SPINNERS);
      return new Editor(server, browser, context);
    } catch (error) {
      await server.stop();
      throw error;
    }
  }

  /** Opens a new window on a folder or a `.code-workspace` file; without one, an empty window. */
  async open(path?: string): Promise<EditorWindow> {
    const window = new EditorWindow(await this.context.newPage());
    await window.load(this.server.urlOf(path));
    return window;
  }

  windows(): EditorWindow[] {
    return this.context.pages().map((page) => new EditorWindow(page));
  }

  /** Changes settings. Open windows follow a moment later. */
  async configure(settings: Settings): Promise<void> {
    this.changed = { ...this.changed, ...settings };
    await writeRemoteSettings(this.server.profile, this.changed);
  }

  async setTheme(theme: keyof typeof THEMES): Promise<void> {
    const { name, marker } = THEMES[theme];
    // A window that has only just opened may not be watching the file yet.
    await retry(async () => {
      await this.configure({ 'workbench.colorTheme': name });
      for (const page of this.context.pages())
        await page.locator(`.monaco-workbench.${marker}`).waitFor(BRIEFLY);
    });
  }

  async stop(): Promise<void> {
    try {
      await this.browser.close();
    } finally {
      await this.server.stop();
    }
  }
}
