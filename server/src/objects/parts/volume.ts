import { isJsonObject, type JsonObject } from '../../scan/json-record';
import { valueIn, type Entry } from '../descriptions/entry';
import { flagOf, listIn, objectOf, objectsOf, textOf } from '../values';
import { quantityOf, type Quantity } from './quantity';
import { dataReferenceOf, type DataReference } from './variable';

export interface Volume {
  readonly name: string;
  /** The API's field: `persistentVolumeClaim`, `secret`, `configMap`, `projected`, `hostPath`, `emptyDir`, `csi`, `nfs`… */
  readonly type: string;
  readonly claim?: string;
  /** Of a `secret`, `configMap` or `projected` volume. */
  readonly sources?: readonly DataReference[];
  /** On the host, or on an NFS server. */
  readonly path?: string;
  readonly hostPathType?: string;
  readonly server?: string;
  readonly driver?: string;
  readonly medium?: string;
  readonly sizeLimit?: Quantity;
  readonly isReadOnly?: boolean;
}

/** Beside its source, a PersistentVolume's spec has these maps. */
const NOT_A_SOURCE = new Set(['capacity', 'claimRef', 'nodeAffinity']);
/** Where a description's word is not the API's field with a capital. */
const DESCRIBED_TYPES = new Map([
  ['LocalVolume', 'local'],
  ['EphemeralVolume', 'ephemeral'],
]);
const ACCESS_MODES = new Map([
  ['RWO', 'ReadWriteOnce'],
  ['ROX', 'ReadOnlyMany'],
  ['RWX', 'ReadWriteMany'],
  ['RWOP', 'ReadWriteOncePod'],
]);

export function volumeOf(volume: JsonObject): Volume {
  const type =
    Object.keys(volume).find((key) => isJsonObject(volume[key]) && !NOT_A_SOURCE.has(key)) ?? 'emptyDir';
  const source = objectOf(volume[type]);
  return {
    name: textOf(volume.name) ?? '',
    type,
    claim: textOf(source.claimName),
    sources: [volume, ...objectsOf(source.sources)].flatMap(({ secret, configMap }) => [
      ...dataReferenceOf('Secret', secret),
      ...dataReferenceOf('ConfigMap', configMap),
    ]),
    path: textOf(source.path),
    hostPathType: type === 'hostPath' ? (textOf(source.type) ?? '') : undefined,
    server: textOf(source.server),
    driver: textOf(source.driver),
    medium: textOf(source.medium),
    sizeLimit: quantityOf(source.sizeLimit),
    isReadOnly: flagOf(source.readOnly),
  };
}

export function describedVolume(volume: Entry, name: string): Volume {
  const [word = ''] = valueIn(volume, 'Type')?.split(' ') ?? [];
  const type = DESCRIBED_TYPES.get(word) ?? word.replace(/^[A-Z]+$|^./, (start) => start.toLowerCase());
  return {
    name,
    type,
    claim: valueIn(volume, 'ClaimName'),
    sources: volume.entries.flatMap(({ key, value }, at) => {
      const isConfigMap = key === 'ConfigMapName' || (key === 'Name' && type === 'configMap');
      if (!isConfigMap && key !== 'SecretName') return [];
      // In older versions, a projected source that sets the flag shows a pointer's address in its place.
      const optional = volume.entries[at + 1]?.value;
      const isOptional = optional === '<nil>' ? false : flagOf(optional);
      return { kind: isConfigMap ? 'ConfigMap' : 'Secret', name: value, isOptional };
    }),
    path: valueIn(volume, 'Path'),
    hostPathType: valueIn(volume, 'HostPathType'),
    server: valueIn(volume, 'Server'),
    driver: valueIn(volume, 'Driver'),
    medium: valueIn(volume, 'Medium') || undefined,
    sizeLimit: quantityOf(valueIn(volume, 'SizeLimit')),
    isReadOnly: flagOf(valueIn(volume, 'ReadOnly')),
  };
}

/** `RWO,ROX`. Nothing for none, which is what a claim shows until it is bound. */
export function accessModesIn(text: string | undefined): string[] | undefined {
  return text ? listIn(text)?.map((mode) => ACCESS_MODES.get(mode) ?? mode) : undefined;
}
