/** The package's own entry also loads its encoder. */
declare module 'draco3dgltf/draco_decoder_gltf_nodejs.js' {
  export default function create(options?: { wasmBinary: Uint8Array }): Promise<import('draco3dgltf').DecoderModule>;
}
