/**
 * The bytes that were gzipped and then written in base64.
 * @param {string} base64
 */
export async function unpack(base64) {
  // Node.js has the web's streams too, but they would double the time to the first move. A bundler
  // leaves this way of asking for a module alone.
  const zlib = globalThis.process?.getBuiltinModule?.('node:zlib');
  if (zlib) return zlib.gunzipSync(globalThis.Buffer.from(base64, 'base64'));

  // A plain loop is many times as fast as `Uint8Array.from`.
  const text = atob(base64);
  const packed = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) packed[index] = text.charCodeAt(index);
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream('gzip'));
  return new Response(stream).arrayBuffer();
}
