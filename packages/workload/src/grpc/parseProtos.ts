import protobuf from 'protobufjs';
import descriptor from 'protobufjs/ext/descriptor';

const DESCRIPTOR_FILE = 'google/protobuf/descriptor.proto';

/** The types of some .proto files. An import is never read from a disk: it is one of these, or built in. */
export function parseProtos(texts: string[]): protobuf.Root {
  const root = new protobuf.Root();
  const imported = new Set<string>();
  try {
    for (const text of new Set(texts))
      for (const file of protobuf.parse(text, root).imports ?? [])
        imported.add(file);
    for (const file of imported) {
      const builtIn =
        file === DESCRIPTOR_FILE
          ? descriptor.FileDescriptorSet.root.toJSON()
          : protobuf.common.get(file);
      if (builtIn) root.addJSON(builtIn.nested!);
    }
    root.resolveAll();
    return root;
  } catch (error) {
    throw new Error(
      `its .proto files cannot be read: ${
        (error as Error).message
      }. Give every file that declares one of their types`,
    );
  }
}
