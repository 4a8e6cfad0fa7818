import { chromium, type Browser } from 'playwright-core';
import { firstOnPath } from '../programs';

export async function launchBrowser(): Promise<Browser> {
  const executablePath =
    process.env.JUNRO_CHROMIUM ?? (await firstOnPath('chromium', 'chromium-browser', 'google-chrome'));
  if (!executablePath) throw new Error('Chromium is needed. Put it on PATH, or set JUNRO_CHROMIUM to it.');
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
}
