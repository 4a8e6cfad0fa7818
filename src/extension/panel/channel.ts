import { randomBytes } from 'node:crypto';
import { type Disposable, env, Uri, type Webview } from 'vscode';
import { ToHost, type ToPanel } from '../../protocol/messages';
import { log } from '../log';

/** The panel's page and the line to it. */
export class Channel implements Disposable {
  private listening = false;
  private readonly lastSent = new Map<ToPanel['type'], string>();
  private readonly subscription: Disposable;

  constructor(
    private readonly webview: Webview,
    extensionUri: Uri,
    kept: Record<string, unknown>,
    onMessage: (message: ToHost) => void,
  ) {
    this.subscription = webview.onDidReceiveMessage((raw) => {
      const { data, error } = ToHost.safeParse(raw);
      if (!data) return log.error(`The panel sent a message that Junro does not know: ${error.message}`);
      if (data.type === 'ready') {
        this.listening = true;
        this.lastSent.clear();
      }
      onMessage(data);
    });
    const assets = Uri.joinPath(extensionUri, 'dist', 'panel');
    webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [assets] };
    webview.html = pageOf(webview, assets, kept);
  }

  /** Dropped until the page is ready: it is then sent everything as it stands. */
  send(message: ToPanel): void {
    // The editor walks every value of an object that it posts, which for a large preview blocks the host.
    if (this.listening) void this.webview.postMessage(new TextEncoder().encode(JSON.stringify(message)));
  }

  /** Sends a message unless it is the same as the last of its type. */
  update(message: ToPanel): void {
    const json = JSON.stringify(message);
    if (this.lastSent.get(message.type) === json) return;
    this.lastSent.set(message.type, json);
    this.send(message);
  }

  dispose(): void {
    this.listening = false;
    this.subscription.dispose();
  }
}

/** The toolkit finds the nonce for its own style probe in the `csp-nonce` tag. */
function pageOf(webview: Webview, assets: Uri, kept: Record<string, unknown>): string {
  const nonce = randomBytes(16).toString('base64');
  const asset = (name: string): string => webview.asWebviewUri(Uri.joinPath(assets, name)).toString();
  const policy = `default-src 'none'; script-src 'nonce-${nonce}'; style-src 'nonce-${nonce}'; font-src ${webview.cspSource}; base-uri 'none'; form-action 'none'`;
  return `<!doctype html>
<html lang="${env.language}">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta property="csp-nonce" content="${nonce}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta name="kept" content="${encodeURIComponent(JSON.stringify(kept))}">
    <title>Junro</title>
    <link rel="stylesheet" nonce="${nonce}" href="${asset('main.css')}">
    <script defer nonce="${nonce}" src="${asset('main.js')}"></script>
  </head>
  <body></body>
</html>`;
}
