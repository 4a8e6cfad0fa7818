import type { ComponentChildren, VNode } from 'preact';
import { Icon } from './controls';

interface Props {
  tone: 'info' | 'warning' | 'error';
  icon?: string;
  text: string;
  children?: ComponentChildren;
}

export const Banner = ({ tone, icon = tone, text, children }: Props): VNode => (
  <div class={`banner ${tone}`} role={tone === 'error' ? 'alert' : 'status'}>
    <Icon name={icon} />
    <span class="banner-text">{text}</span>
    <span class="buttons">{children}</span>
  </div>
);
