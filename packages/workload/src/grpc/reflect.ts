import protobuf from 'protobufjs';
import descriptor, {
  IDescriptorProto,
  IFileDescriptorProto,
} from 'protobufjs/ext/descriptor';
import { Answer } from '../transports/Answer';
import { describeCode, messagesIn, UNIMPLEMENTED } from './callGrpc';

const MAX_FILES = 200;
const PATHS = ['v1', 'v1alpha'].map(
  version =>
    `/grpc.reflection.${version}.ServerReflection/ServerReflectionInfo`,
);
/** The fields of the reflection protocol that are used here. */
const PROTOCOL = `syntax = "proto3";
  message Question { string file = 3; string symbol = 4; }
  message Files { repeated bytes files = 1; }
  message Reply { Files found = 4; }`;

export type GrpcCall = (path: string, message: Uint8Array) => Promise<Answer>;

/** Fields are named as in JSON. Extensions only declare options, whose files a server may not have. */
function simplify(message: IDescriptorProto): void {
  message.extension = [];
  for (const field of message.field!)
    field.name = protobuf.util.camelCase(field.name!);
  message.nestedType!.forEach(simplify);
}

/** Asks a server for the types of one of its services. */
export async function reflect(
  service: string,
  call: GrpcCall,
): Promise<protobuf.Root> {
  const { root } = protobuf.parse(PROTOCOL);
  const files = new Map<string, IFileDescriptorProto>();

  async function ask(question: object, [path, ...older] = PATHS): Promise<void> {
    const { error, status, body } = await call(
      path,
      root.lookupType('Question').encode(question).finish(),
    );
    if (status === UNIMPLEMENTED && older.length > 0) {
      await ask(question, older);
      return;
    }
    if (status === UNIMPLEMENTED)
      throw new Error(
        'the server has no reflection. Turn it on, or give the request its .proto files',
      );
    if (status !== 0)
      throw new Error(`reflection failed (${error ?? describeCode(status!)})`);
    for (const message of messagesIn(body)) {
      const { found } = root.lookupType('Reply').decode(message) as {
        found?: { files: Uint8Array[] };
      };
      for (const bytes of found?.files ?? []) {
        const file = descriptor.FileDescriptorProto.decode(
          bytes,
        ) as IFileDescriptorProto;
        files.set(file.name!, file);
      }
    }
  }

  await ask({ symbol: service });
  const asked = new Set<string>();
  // The loop also visits the files that it adds.
  for (const { dependency } of files.values())
    for (const file of dependency as string[])
      if (!files.has(file) && !asked.has(file) && asked.size < MAX_FILES) {
        asked.add(file);
        await ask({ file });
      }
  for (const file of files.values()) {
    file.extension = [];
    file.messageType!.forEach(simplify);
  }
  const { fromDescriptor } = protobuf.Root as unknown as {
    fromDescriptor(set: object): protobuf.Root;
  };
  return fromDescriptor({ file: [...files.values()] });
}
