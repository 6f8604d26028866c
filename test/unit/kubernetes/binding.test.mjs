import { expect, test } from 'vitest';
import { mismatchesOf, nearestVolume } from '../../../server/src/cluster/kubernetes/binding';
import { label, quantity } from '../../support/specs.mjs';

const shared = { storageClass: 'fast', accessModes: ['ReadWriteOnce'], volumeMode: 'Filesystem' };
const claim = { ...shared, namespace: 'shop', name: 'data', request: quantity('1Gi') };
const volume = {
  ...shared,
  name: 'disk',
  phase: 'Available',
  claim: '',
  capacity: quantity('1Gi'),
  labels: {},
};

test.each([
  [{}, {}, []],
  [{ request: quantity('2Gi') }, {}, ['capacity']],
  [{ request: undefined, accessModes: undefined }, {}, []],
  [{ storageClass: '' }, {}, ['storage class']],
  [{ accessModes: ['ReadWriteMany'] }, {}, ['access mode']],
  [{ volumeMode: 'Block' }, {}, ['volume mode']],
  [{ selector: [label('disk', 'ssd')] }, {}, ['selector']],
  [{ selector: [label('disk', 'ssd')], volumeName: 'disk' }, {}, []],
  [{}, { claim: 'shop/other' }, ['taken']],
  [{ storageClass: 'slow' }, { claim: 'shop/data' }, []],
  [{}, { claim: 'shop/data', phase: 'Released' }, ['released']],
  [{}, { isDeleted: true }, ['unusable']],
])('a claim with %j against a volume with %j', (ofClaim, ofVolume, expected) => {
  expect(mismatchesOf({ ...claim, ...ofClaim }, { ...volume, ...ofVolume })).toEqual(expected);
});

test("a free volume that is too small is nearer than another claim's", () => {
  const volumes = [
    { ...volume, phase: 'Bound', claim: 'shop/other' },
    { ...volume, name: 'small', capacity: quantity('100Mi') },
  ];
  expect(nearestVolume(claim, volumes).volume.name).toBe('small');
});
