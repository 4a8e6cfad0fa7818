// Preloaded, so that Junro's programs take macOS's branches on any system.
Object.defineProperty(process, 'platform', { value: 'darwin' });
