import '@vscode/codicons/dist/codicon.css';
import './styles/page.css';
import './styles/text.css';
import './styles/controls.css';
import './styles/route.css';
import './styles/graph.css';
import './styles/card.css';
import './styles/plan.css';
import './styles/review.css';
import { render } from 'preact';
import { ToPanel } from '../src/protocol/messages';
import { post } from './host';
import { Page } from './page';
import { receive } from './receive';
import { preview, selected } from './state';

addEventListener('message', ({ data }: MessageEvent<Uint8Array>) => {
  const message = ToPanel.parse(JSON.parse(new TextDecoder().decode(data)));
  receive(message);
  // The first render waits for this message, which brings the translations.
  if (message.type === 'setup') render(<Page />, document.body);
});

post({ type: 'ready', selected: selected.value, pending: preview.value });
