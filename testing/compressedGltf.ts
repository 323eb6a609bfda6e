import draco3d from 'draco3dgltf';
import { addData, animate, type Json, turnBy } from './madeUpCharacter.ts';

/** An image of 8 × 8 pixels, green above and magenta below, encoded by Basis Universal as ETC1S. */
const KTX2 =
  'q0tUWCAyMLsNChoKAAAAAAEAAAAIAAAACAAAAAAAAAAAAAAAAQAAAAQAAAABAAAAsAAAACwAAADcAAAAJAAAAAABAAAAAAAA1QAAAAAAAADYAQAAAAAAAAMAAAAAAAAAAAAAAAAAAADXAQAAAAAAAAEAAAAAAAAAAAAAAAAAAADWAQAAAAAAAAEAAAAAAAAAAAAAAAAAAADVAQAAAAAAAAEAAAAAAAAAAAAAAAAAAAAsAAAAAAAAAAIAKACjAQIAAwMAAAgAAAAAAAAAAAA/AAAAAAAAAAAA/////x8AAABLVFh3cml0ZXIAQmFzaXMgVW5pdmVyc2FsIDIuNTAAAAUABAAzAAAAEQAAAC0AAAAAAAAAAAAAAAAAAAADAAAAAAAAAAAAAAAAAAAAAAAAAAEAAAAAAAAAAAAAAAAAAAAAAAAAAQAAAAAAAAAAAAAAAAAAAAAAAAABAAAAAAAAAAAAAAAgwEQAAAAAAACy4AAHEAcgAAAAEEbsi/YnAUwIEAAAAAAgmaAAmAAgAAAAAIF05KwXRxr8/6+qqqqqqvpXVVVVVVVVBQDBRAAAAAAAABLlv00BEAEAAAAACDJMgIgBAwAAQKCFUxQATAAAAAAAACCAAAMNGdYfAQ==';

export const SQUARE = [
  [-0.5, 0, 0],
  [0.5, 0, 0],
  [0.5, 1.1, 0],
  [-0.5, 1.1, 0],
];

/** A skinned square that two bones sway, with its mesh in Draco and its texture in KTX2, and no fallback for either. */
export async function compressedSquare(): Promise<Json> {
  const draco = await draco3d.createEncoderModule();
  const [builder, mesh, encoder, packed] = [
    new draco.MeshBuilder(),
    new draco.Mesh(),
    new draco.Encoder(),
    new draco.DracoInt8Array(),
  ];
  builder.AddFacesToMesh(mesh, 2, Uint32Array.of(0, 1, 2, 0, 2, 3));
  const floats = (kind: number, rows: number[][]): number =>
    builder.AddFloatAttribute(mesh, kind, 4, rows[0].length, Float32Array.from(rows.flat()));
  const attributes = {
    POSITION: floats(draco.POSITION, SQUARE),
    TEXCOORD_0: floats(draco.TEX_COORD, [
      [0, 1],
      [1, 1],
      [1, 0],
      [0, 0],
    ]),
    WEIGHTS_0: floats(
      draco.GENERIC,
      [0.9, 0.8, 0.3, 0.17].map((weight) => [weight, 1 - weight, 0, 0]),
    ),
    JOINTS_0: builder.AddUInt8Attribute(mesh, draco.GENERIC, 4, 4, Uint8Array.from(SQUARE.flatMap(() => [0, 1, 0, 0]))),
  };
  encoder.SetAttributeQuantization(draco.POSITION, 11);
  encoder.SetAttributeQuantization(draco.GENERIC, 7);
  const bytes = Int8Array.from({ length: encoder.EncodeMeshToDracoBuffer(mesh, packed) }, (_, at) =>
    packed.GetValue(at),
  );

  const extensions = ['KHR_draco_mesh_compression', 'KHR_texture_basisu'];
  const json: Json = {
    extensionsUsed: [...extensions, 'KHR_materials_unlit'],
    extensionsRequired: extensions,
    scenes: [{ nodes: [0, 2] }],
    nodes: [
      { name: 'Base', children: [1] },
      { name: 'Top', translation: [0, 0.01, 0] },
      { name: 'Square', mesh: 0, skin: 0 },
    ],
    skins: [{ joints: [0, 1] }],
    accessors: [
      { type: 'VEC3', componentType: 5126, count: 4, min: SQUARE[0], max: SQUARE[2] },
      { type: 'VEC2', componentType: 5126, count: 4 },
      { type: 'VEC4', componentType: 5126, count: 4 },
      { type: 'VEC4', componentType: 5121, count: 4 },
      { type: 'SCALAR', componentType: 5123, count: 6 },
    ],
    images: [{ uri: `data:image/ktx2;base64,${KTX2}` }],
    textures: [{ extensions: { KHR_texture_basisu: { source: 0 } } }],
    materials: [
      {
        pbrMetallicRoughness: { baseColorTexture: { index: 0 } },
        doubleSided: true,
        extensions: { KHR_materials_unlit: {} },
      },
    ],
  };
  const primitive = {
    attributes: { POSITION: 0, TEXCOORD_0: 1, WEIGHTS_0: 2, JOINTS_0: 3 },
    indices: 4,
    material: 0,
    extensions: { KHR_draco_mesh_compression: { bufferView: addData(json, bytes), attributes } },
  };
  json.meshes = [{ primitives: [primitive] }];
  return animate(json, 1, 'rotation', [0, 1], [turnBy(0, [0, 0, 1]), turnBy(20, [0, 0, 1])]);
}
