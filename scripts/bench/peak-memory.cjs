// Preloaded into Node processes. Those that run the script PEAKS_OF note their peak resident memory, in KiB.
const fs = require('node:fs');

// On Linux, `maxRSS` starts from the size of the parent that forked this process.
const peak = () =>
  process.platform === 'linux'
    ? /VmHWM:\s*(\d+)/.exec(fs.readFileSync('/proc/self/status', 'utf8'))[1]
    : process.resourceUsage().maxRSS;

if (process.argv[1]?.endsWith(process.env.PEAKS_OF))
  process.on('exit', () => fs.appendFileSync(process.env.PEAKS_FILE, `${peak()}\n`));
