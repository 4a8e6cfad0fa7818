// Renders media/icon.png from media/icon.svg, since the marketplace takes no SVG: npx tsx scripts/icon.ts
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { launchBrowser } from './editor/browser';
import { PROJECT_ROOT } from './programs';

async function main(): Promise<void> {
  const browser = await launchBrowser();
  const page = await browser.newPage({ viewport: { width: 256, height: 256 } });
  await page.goto(pathToFileURL(join(PROJECT_ROOT, 'media', 'icon.svg')).href);
  await page.screenshot({ path: join(PROJECT_ROOT, 'media', 'icon.png'), omitBackground: true });
  await browser.close();
}

void main();
