// A proc-receive hook, which alone can give its own reason for declining a push. Arguments: the reason, then the message.
const { readSync, writeSync } = require('node:fs');

const [reason, message] = process.argv.slice(2);

function read(length) {
  const buffer = Buffer.alloc(length);
  for (let at = 0; at < length;) at += readSync(0, buffer, at, length - at) || process.exit(1);
  return buffer.toString();
}
function receive() {
  const length = parseInt(read(4), 16);
  return length === 0 ? [] : [read(length - 4), ...receive()];
}
const packet = (line) => (Buffer.byteLength(line) + 4).toString(16).padStart(4, '0') + line;
const send = (lines) => writeSync(1, `${lines.map(packet).join('')}0000`);

receive();
send(['version=1']);
const refs = receive().map((command) => command.trim().split(' ')[2]);
for (const ref of refs) console.error(message.replace('REF', ref));
send(refs.map((ref) => `ng ${ref} ${reason}`));
