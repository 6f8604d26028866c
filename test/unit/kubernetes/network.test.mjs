import { describe, expect, test } from 'vitest';
import { blockingPolicy } from '../../../server/src/cluster/kubernetes/network/policies';
import { portMismatch, sharedPort } from '../../../server/src/cluster/kubernetes/network/ports';
import { addressesIn, formatAddress } from '../../../server/src/cluster/kubernetes/network/variables';
import { container, label } from '../../support/specs.mjs';

const http = { name: 'http', port: 8080, protocol: 'TCP' };

test.each([
  [{ targetPort: 'http' }, {}, undefined],
  [{ targetPort: 'web' }, {}, 'name'],
  [{ targetPort: 'web' }, { declared: [{ port: 8080, protocol: 'TCP' }] }, undefined],
  [{ targetPort: 80 }, {}, 'number'],
  [{ targetPort: 80 }, { declared: [] }, undefined],
  [{ targetPort: 80 }, { listening: [{ port: 80 }] }, undefined],
  [{ targetPort: 80 }, { probed: [80] }, undefined],
  [{ targetPort: 8080, protocol: 'UDP' }, {}, 'protocol'],
  [{ targetPort: 8080, protocol: 'UDP' }, { declared: [http, { ...http, protocol: 'UDP' }] }, undefined],
  [{ targetPort: 8080 }, { listening: [{ port: 8080, host: '127.0.0.1' }] }, 'loopback'],
  [{ targetPort: 8080 }, { listening: [{ port: 9090 }] }, 'not listening'],
])('a Service port %j before a pod that declares http 8080 and %j', (port, offer, problem) => {
  const offered = { declared: [http], listening: [], probed: [], ...offer };
  expect(portMismatch({ protocol: 'TCP', ...port }, offered)?.problem).toBe(problem);
});

test('two containers cannot share a port, but an init container has ended', () => {
  const [app, proxy] = ['app', 'proxy'].map((name) => container({ name, ports: [http] }));
  expect(sharedPort([app, proxy])).toEqual({ port: 8080, containers: ['app', 'proxy'] });
  expect(sharedPort([{ ...proxy, role: 'init' }, app])).toBeUndefined();
});

test.each([
  [{ CART_ADDR: 'cart:7070' }, ['cart:7070']],
  [{ DB: 'jdbc:mysql://admin:p@ss/word@db.shop:3306/orders?ssl=true' }, ['db.shop:3306']],
  [{ CSI_ENDPOINT: 'unix:///csi/csi.sock', GRPC: 'dns:///cart:7070' }, ['cart:7070']],
  [{ API_URL: 'http://api/v1' }, ['api:80']],
  [{ BROKERS: 'kafka-0:9092, kafka-1:9092' }, ['kafka-0:9092', 'kafka-1:9092']],
  [{ DB_HOST: 'db', DB_PORT: '5432' }, ['db:5432']],
  [{ MODE: 'fast', AT: '12:30', LISTEN_ADDR: 'web:80', DB_PASSWORD: 'hunter:2' }, []],
])('the addresses in %j', (values, expected) => {
  const env = Object.entries(values).map(([name, value]) => ({ name, value }));
  expect(addressesIn(env).map(formatAddress)).toEqual(expected);
});

describe('a policy that isolates the database', () => {
  const db = { namespace: 'shop', labels: { app: 'db' } };
  const web = { namespace: 'shop', labels: { app: 'web' }, ip: '10.1.2.3' };
  const blocks = (rules, peer = web) => {
    const policies = rules.map((rule) => ({
      podSelector: [label('app', 'db')],
      policyTypes: ['Ingress'],
      ingress: rule ? [{ peers: [], ports: [], ...rule }] : [],
    }));
    return !!blockingPolicy(policies, 'Ingress', db, peer, { protocol: 'TCP', port: 5432 });
  };
  const fromWeb = { peers: [{ podSelector: [label('app', 'web')] }] };

  test('blocks what no policy allows', () => {
    expect([blocks([]), blocks([undefined]), blocks([undefined, fromWeb])]).toEqual([false, true, false]);
  });

  test('means its own namespace by a pod selector', () => {
    const stranger = { ...web, namespace: 'lab' };
    const fromLab = { peers: [{ namespaceSelector: [label('kubernetes.io/metadata.name', 'lab')] }] };
    expect([blocks([fromWeb], stranger), blocks([fromLab], stranger), blocks([fromLab])]).toEqual([
      true,
      false,
      true,
    ]);
  });

  test.each([
    [{ ports: [{ protocol: 'TCP', port: 80 }] }, true],
    [{ ports: [{ protocol: 'UDP', port: 5432 }] }, true],
    [{ ports: [{ protocol: 'TCP', port: 5000, endPort: 6000 }] }, false],
    [{ peers: [{ cidr: '10.0.0.0/8' }] }, false],
    [{ peers: [{ cidr: '10.0.0.0/8', except: ['10.1.0.0/16'] }] }, true],
  ])('with the rule %j', (rule, expected) => {
    expect(blocks([rule])).toBe(expected);
  });
});
