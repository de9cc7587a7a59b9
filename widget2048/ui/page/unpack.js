/**
 * Read JSON that Python has packed with zlib.
 * @param {BlobPart} bytes
 */
export async function unpack(bytes) {
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}
