import { load } from 'js-yaml';
import { describe, expect, test } from 'vitest';
import { quantityOf } from '../../../server/src/objects/parts/quantity';
import { objectsIn } from '../../support/objects.mjs';

const is = (key, ...values) => ({ key, operator: 'In', values });
const amount = (text) => ({ text });

/** A kind's document, its description and its row, and the fields that all of those given show alike. */
const KINDS = {
  Pod: {
    yaml: `
apiVersion: v1
kind: Pod
metadata: {name: web, uid: u}
spec:
  nodeSelector: {disk: ssd}
  tolerations: [{key: db, value: "yes", effect: NoSchedule}, {operator: Exists}]
  topologySpreadConstraints:
  - {topologyKey: zone, maxSkew: 2, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}}
  containers:
  - name: web
    args: [--port, "80"]
    ports: [{containerPort: 80, name: http, hostPort: 8080}, {containerPort: 53, protocol: UDP}]
    resources: {limits: {memory: 1Gi}}
    livenessProbe: {httpGet: {port: http, path: /up, scheme: HTTPS}, initialDelaySeconds: 5}
    readinessProbe: {grpc: {port: 90}}
    startupProbe: {exec: {command: [cat, /ok]}, failureThreshold: 30}
    envFrom: [{configMapRef: {name: settings, optional: true}}]
    env:
    - {name: DB, value: "db:5432"}
    - {name: KEY, valueFrom: {secretKeyRef: {name: keys, key: api}}}
    - {name: IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}
    volumeMounts: [{name: conf, mountPath: /etc/web, readOnly: true, subPath: a}]
  volumes:
  - {name: conf, configMap: {name: conf}}
  - {name: tls, secret: {secretName: tls, optional: true}}
  - {name: share, nfs: {server: nas, path: /x}}`,
    description: `
Name:  web
Node:  <none>
Containers:
  web:
    Ports:       80/TCP (http), 53/UDP
    Host Ports:  8080/TCP (http), 0/UDP
    Args:
      --port
      80
    Limits:
      memory:   1Gi
    Liveness:   http-get https://:http/up delay=5s timeout=1s period=10s #success=1 #failure=3
    Readiness:  grpc <pod>:90  delay=0s timeout=1s period=10s #success=1 #failure=3
    Startup:    exec [cat /ok] delay=0s timeout=1s period=10s successThreshold=1 failureThreshold=30
    Environment Variables from:
      settings  ConfigMap with prefix 'A_'  Optional: true
    Environment:
      DB:   db:5432
      KEY:  <set to the key 'api' in secret 'keys'>  Optional: false
      IP:    (v1:status.podIP)
    Mounts:
      /etc/web from conf (ro,path="a")
Volumes:
  conf:
    Type:      ConfigMap (a volume populated by a ConfigMap)
    Name:      conf
    Optional:  false
  tls:
    Type:        Secret (a volume populated by a Secret)
    SecretName:  tls
    Optional:    true
  share:
    Type:    NFS (an NFS mount that lasts the lifetime of a pod)
    Server:  nas
    Path:    /x
Node-Selectors:  disk=ssd
Tolerations:     db=yes:NoSchedule
                 op=Exists
Topology Spread Constraints:  zone:DoNotSchedule when max skew 2 is exceeded for selector app=web`,
    fields: {
      spec: {
        nodeName: '',
        nodeSelector: { disk: 'ssd' },
        tolerations: [
          { key: 'db', operator: 'Equal', value: 'yes', effect: 'NoSchedule' },
          { key: '', operator: 'Exists', effect: '' },
        ],
        topologySpread: [{ topologyKey: 'zone', maxSkew: 2, selector: [is('app', 'web')] }],
        containers: [
          {
            args: ['--port', '80'],
            ports: [
              { port: 80, name: 'http', hostPort: 8080 },
              { port: 53, protocol: 'UDP', hostPort: 0 },
            ],
            limits: { memory: { value: 2 ** 30 } },
            probes: [
              {
                type: 'liveness',
                handler: 'http',
                scheme: 'https',
                port: 'http',
                path: '/up',
                initialDelayMs: 5000,
              },
              { type: 'readiness', handler: 'grpc', port: 90, periodMs: 10_000, timeoutMs: 1000 },
              { type: 'startup', handler: 'exec', command: ['cat', '/ok'], failureThreshold: 30 },
            ],
            envFrom: [{ kind: 'ConfigMap', name: 'settings', isOptional: true }],
            env: [
              { name: 'DB', value: 'db:5432' },
              { name: 'KEY', from: { kind: 'Secret', name: 'keys', keys: ['api'], isOptional: false } },
              { name: 'IP', field: 'status.podIP' },
            ],
            mounts: [{ volume: 'conf', path: '/etc/web', isReadOnly: true, subPath: 'a' }],
          },
        ],
        volumes: [
          { type: 'configMap', sources: [{ kind: 'ConfigMap', name: 'conf', isOptional: false }] },
          { type: 'secret', sources: [{ kind: 'Secret', name: 'tls', isOptional: true }] },
          { type: 'nfs', server: 'nas', path: '/x' },
        ],
      },
    },
  },
  Service: {
    yaml: `{"kind": "Service", "metadata": {"name": "web"}, "spec": {"type": "NodePort", "selector": {"app": "web"}, "ports": [{"port": 80, "nodePort": 30080}]}}`,
    description: `
Name:      web
Labels:    <none>
Selector:  app=web
Type:      NodePort
Port:        <unset>  80/TCP
TargetPort:  80/TCP
NodePort:    <unset>  30080/TCP`,
    row: `
NAME   TYPE       CLUSTER-IP   EXTERNAL-IP   PORT(S)        AGE   SELECTOR
web    NodePort   10.0.0.1     <none>        80:30080/TCP   5m    app=web`,
    fields: {
      type: 'NodePort',
      selector: { app: 'web' },
      ports: [{ port: 80, protocol: 'TCP', nodePort: 30080 }],
    },
  },
  Endpoints: {
    yaml: `
kind: Endpoints
metadata: {name: web}
subsets: [{addresses: [{ip: 10.1.0.2}], notReadyAddresses: [{ip: 10.1.0.3}], ports: [{port: 80}]}]`,
    description: `
Name:    web
Labels:  <none>
Subsets:
  Addresses:          10.1.0.2
  NotReadyAddresses:  10.1.0.3
  Ports:
    Name     Port  Protocol
    ----     ----  --------
    <unset>  80    TCP`,
    fields: {
      addresses: [
        { ip: '10.1.0.2', isReady: true },
        { ip: '10.1.0.3', isReady: false },
      ],
      ports: [{ name: '', port: 80 }],
    },
  },
  EndpointSlice: {
    yaml: `
kind: EndpointSlice
metadata: {name: web-x, labels: {kubernetes.io/service-name: web}}
endpoints: [{addresses: [10.1.0.2], conditions: {ready: false}, targetRef: {kind: Pod, name: web-0}}]`,
    description: `
Name:         web-x
Labels:       kubernetes.io/service-name=web
AddressType:  IPv4
Endpoints:
  - Addresses:  10.1.0.2
    Conditions:
      Ready:    false
    TargetRef:  Pod/web-0`,
    fields: { service: 'web', addresses: [{ ip: '10.1.0.2', isReady: false, pod: 'web-0' }] },
  },
  Node: {
    yaml: `
kind: Node
metadata: {name: n1, labels: {node-role.kubernetes.io/control-plane: ""}}
spec: {unschedulable: true}
status: {conditions: [{type: Ready, status: "False"}], nodeInfo: {kubeletVersion: v1.31.2}}`,
    description: `
Name:           n1
Roles:          control-plane
Unschedulable:  true
Conditions:
  Type   Status  LastHeartbeatTime                 LastTransitionTime                Reason           Message
  ----   ------  -----------------                 ------------------                ------           -------
  Ready  False   Fri, 14 Mar 2025 09:00:00 +0000   Fri, 14 Mar 2025 08:00:00 +0000   KubeletNotReady  no network
System Info:
  Kubelet Version:  v1.31.2`,
    row: `
NAME   STATUS                        ROLES           AGE   VERSION
n1     NotReady,SchedulingDisabled   control-plane   9d    v1.31.2`,
    fields: {
      namespace: '',
      roles: ['control-plane'],
      isUnschedulable: true,
      kubeletVersion: 'v1.31.2',
      conditions: [{ type: 'Ready', status: 'False' }],
    },
  },
  Namespace: {
    yaml: 'kind: Namespace\nmetadata: {name: shop}\nstatus: {phase: Terminating}',
    description: 'Name:    shop\nLabels:  <none>\nStatus:  Terminating\n\nNo resource quota.\n',
    row: 'NAME   STATUS        AGE\nshop   Terminating   9d',
    fields: { phase: 'Terminating' },
  },
  Deployment: {
    yaml: 'kind: Deployment\nmetadata: {name: web}\nspec: {replicas: 3}\nstatus: {updatedReplicas: 2}',
    description:
      'Name:  web\nLabels:  <none>\nReplicas:  3 desired | 2 updated | 3 total | 0 available | 3 unavailable\nStrategyType:  Recreate',
    row: 'NAME   READY   UP-TO-DATE   AVAILABLE   AGE\nweb    0/3     2            0           5m',
    fields: { desired: 3, updated: 2, available: 0 },
  },
  ReplicaSet: {
    yaml: 'kind: ReplicaSet\nmetadata: {name: web-1}\nspec: {replicas: 3}\nstatus: {replicas: 0}',
    description: 'Name:  web-1\nLabels:  <none>\nReplicas:  0 current / 3 desired\nPods Status:  0 Running',
    row: 'NAME    DESIRED   CURRENT   READY   AGE\nweb-1   3         0         0       5m',
    fields: { desired: 3, current: 0 },
  },
  StatefulSet: {
    yaml: 'kind: StatefulSet\nmetadata: {name: db}\nspec: {replicas: 2}',
    description:
      'Name:  db\nLabels:  <none>\nReplicas:  2 desired | 1 total\nUpdate Strategy:  OnDelete\nPods Status:  1 Running',
    row: 'NAME   READY   AGE\ndb     1/2     5m',
    fields: { desired: 2 },
  },
  DaemonSet: {
    yaml: 'kind: DaemonSet\nmetadata: {name: cni}\nstatus: {desiredNumberScheduled: 4, numberAvailable: 3}',
    description:
      'Name:  cni\nLabels:  <none>\nDesired Number of Nodes Scheduled: 4\nNumber of Nodes Scheduled with Available Pods: 3',
    row: 'NAME   DESIRED   CURRENT   READY   UP-TO-DATE   AVAILABLE   NODE SELECTOR   AGE\ncni    4         4         3       4            3           <none>          9d',
    fields: { desired: 4, available: 3 },
  },
  Job: {
    yaml: 'kind: Job\nmetadata: {name: sync}\nspec: {completions: 1}\nstatus: {failed: 2}',
    description:
      'Name:  sync\nLabels:  <none>\nParallelism:  1\nCompletions:  1\nPods Statuses:  0 Active (0 Ready) / 0 Succeeded / 2 Failed',
    row: 'NAME   STATUS   COMPLETIONS   DURATION   AGE\nsync   Failed   0/1           5m         5m',
    fields: { completions: 1, succeeded: 0 },
  },
  CronJob: {
    yaml: 'kind: CronJob\nmetadata: {name: tidy}\nspec: {schedule: "0 * * * *", suspend: true}',
    description: 'Name:  tidy\nLabels:  <none>\nSchedule:  0 * * * *\nSuspend:  True\nParallelism:  <unset>',
    row: 'NAME   SCHEDULE    TIMEZONE   SUSPEND   ACTIVE   LAST SCHEDULE   AGE\ntidy   0 * * * *   <none>     True      0        <none>          5m',
    fields: { schedule: '0 * * * *', isSuspended: true },
  },
  PersistentVolumeClaim: {
    yaml: 'kind: PersistentVolumeClaim\nmetadata: {name: data}\nspec: {storageClassName: fast}\nstatus: {phase: Pending}',
    description: 'Name:  data\nStorageClass:  fast\nStatus:  Pending\nVolume:\nAccess Modes:',
    row: 'NAME   STATUS    VOLUME   CAPACITY   ACCESS MODES   STORAGECLASS   AGE\ndata   Pending                                      fast           5m',
    fields: { phase: 'Pending', storageClass: 'fast', volumeName: '' },
  },
  PersistentVolume: {
    yaml: `
kind: PersistentVolume
metadata: {name: pv}
spec:
  accessModes: [ReadWriteOnce, ReadOnlyMany]
  capacity: {storage: 1Gi}
  claimRef: {namespace: shop, name: data}
  local: {path: /disk}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: host, operator: In, values: [a, b]}, {key: gpu, operator: DoesNotExist}]}]}}`,
    description: `
Name:            pv
Status:          Bound
Claim:           shop/data
Reclaim Policy:  Retain
Access Modes:    RWO,ROX
Capacity:        1Gi
Node Affinity:
  Required Terms:
    Term 0:        host in [a, b]
                   gpu doesnotexist
Source:
    Type:  LocalVolume (a persistent volume backed by local storage on a node)
    Path:  /disk`,
    fields: {
      claim: 'shop/data',
      accessModes: ['ReadWriteOnce', 'ReadOnlyMany'],
      capacity: amount('1Gi'),
      source: { type: 'local', path: '/disk' },
      nodeAffinity: [{ labels: [is('host', 'a', 'b'), { key: 'gpu', operator: 'DoesNotExist' }] }],
    },
  },
  StorageClass: {
    yaml: 'kind: StorageClass\nmetadata: {name: fast, annotations: {storageclass.kubernetes.io/is-default-class: "true"}}\nprovisioner: rbd',
    description: 'Name:  fast\nIsDefaultClass:  Yes\nProvisioner:  rbd\nVolumeBindingMode:  Immediate',
    row: 'NAME             PROVISIONER   RECLAIMPOLICY   VOLUMEBINDINGMODE   AGE\nfast (default)   rbd           Delete          Immediate           9d',
    fields: { name: 'fast', provisioner: 'rbd', bindingMode: 'Immediate', isDefault: true },
  },
  ResourceQuota: {
    yaml: 'kind: ResourceQuota\nmetadata: {name: q}\nstatus: {hard: {count/pods: "9", limits.cpu: "2"}, used: {count/pods: "3", limits.cpu: 500m}}',
    description:
      'Name:       q\nNamespace:  shop\nResource    Used  Hard\n--------    ----  ----\ncount/pods  3     9\nlimits.cpu  500m  2',
    row: 'NAME   AGE   REQUEST           LIMIT\nq      5m    count/pods: 3/9   limits.cpu: 500m/2',
    fields: {
      hard: { 'count/pods': amount('9'), 'limits.cpu': amount('2') },
      used: { 'count/pods': amount('3'), 'limits.cpu': { value: 0.5 } },
    },
  },
  LimitRange: {
    yaml: 'kind: LimitRange\nmetadata: {name: l}\nspec: {limits: [{type: Container, max: {cpu: 2}, default: {cpu: 1}}]}',
    description: `
Name:       l
Namespace:  shop
Type        Resource  Min  Max  Default Request  Default Limit  Max Limit/Request Ratio
----        --------  ---  ---  ---------------  -------------  -----------------------
Container   cpu       -    2    -                1              -`,
    fields: {
      limits: [{ type: 'Container', min: {}, max: { cpu: amount('2') }, defaultLimit: { cpu: amount('1') } }],
    },
  },
  ServiceAccount: {
    yaml: 'kind: ServiceAccount\nmetadata: {name: web}\nimagePullSecrets: [{name: a}, {name: b}]',
    description: 'Name:  web\nLabels:  <none>\nImage pull secrets:  a\n                     b (not found)',
    fields: { imagePullSecrets: ['a', 'b'] },
  },
  ConfigMap: {
    yaml: 'apiVersion: v1\ndata:\n  a.yaml: |\n    kind: hidden\n  b: hidden\nkind: ConfigMap\nmetadata: {name: conf}',
    description:
      'Name:  conf\nLabels:  <none>\n\nData\n====\na.yaml:\n----\nkind: hidden\nName: hidden\n\nb:\n----\nhidden\n\nEvents:  <none>',
    fields: { keys: ['a.yaml', 'b'] },
  },
  Ingress: {
    yaml: `
kind: Ingress
metadata: {name: web}
spec:
  ingressClassName: nginx
  tls: [{secretName: tls}]
  rules: [{host: shop.example, http: {paths: [{path: /api, backend: {service: {name: api, port: {number: 80}}}}]}}]`,
    description: `
Name:             web
Labels:           <none>
Ingress Class:    nginx
Default backend:  <default>
TLS:
  tls terminates shop.example
Rules:
  Host          Path  Backends
  ----          ----  --------
  shop.example
                /api   api:80 (<error: services "api" not found>)`,
    fields: {
      ingressClass: 'nginx',
      tlsSecrets: ['tls'],
      backends: [{ host: 'shop.example', path: '/api', service: 'api', port: 80 }],
    },
  },
  NetworkPolicy: {
    yaml: `
kind: NetworkPolicy
metadata: {name: db}
spec:
  podSelector: {}
  ingress:
  - ports: [{port: 5000, endPort: 5010}]
    from: [{namespaceSelector: {}, podSelector: {matchExpressions: [{key: app, operator: In, values: [a, b]}]}}, {ipBlock: {cidr: 10.0.0.0/8}}]
  - {}`,
    description: `
Name:        db
Namespace:   shop
Created on:  2025-03-14 09:00:00 +0000 UTC
Spec:
  PodSelector:     <none> (Allowing the specific traffic to all pods in this namespace)
  Allowing ingress traffic:
    To Port Range: 5000-5010/TCP
    From:
      NamespaceSelector: <none>
      PodSelector: app in (a,b)
    From:
      IPBlock:
        CIDR: 10.0.0.0/8
        Except:
    ----------
    To Port: <any> (traffic allowed to all ports)
    From: <any> (traffic not restricted by source)
  Not affecting egress traffic
  Policy Types: Ingress`,
    fields: {
      podSelector: [],
      policyTypes: ['Ingress'],
      egress: [],
      ingress: [
        {
          ports: [{ protocol: 'TCP', port: 5000, endPort: 5010 }],
          peers: [{ namespaceSelector: [], podSelector: [is('app', 'a', 'b')] }, { cidr: '10.0.0.0/8' }],
        },
        { ports: [], peers: [] },
      ],
    },
  },
  ValidatingWebhookConfiguration: {
    yaml: `
kind: ValidatingWebhookConfiguration
metadata: {name: gate}
webhooks:
- {name: a.example, clientConfig: {service: {namespace: ops, name: gate}}, rules: [{apiGroups: [""], resources: [pods]}]}
- {name: b.example, clientConfig: {url: "https://b.example"}, failurePolicy: Ignore}`,
    description: `
Name:         gate
Labels:       <none>
API Version:  admissionregistration.k8s.io/v1
Kind:         ValidatingWebhookConfiguration
Webhooks:
  Client Config:
    Service:
      Name:        gate
      Namespace:   ops
  Failure Policy:  Fail
  Name:            a.example
  Rules:
    API Groups:

    Resources:
      pods
  Client Config:
    URL:           https://b.example
  Failure Policy:  Ignore
  Name:            b.example`,
    fields: {
      webhooks: [
        {
          name: 'a.example',
          service: { namespace: 'ops', name: 'gate' },
          failurePolicy: 'Fail',
          rules: [{ apiGroups: [''], resources: ['pods'] }],
        },
        { name: 'b.example', url: 'https://b.example', failurePolicy: 'Ignore' },
      ],
    },
  },
  APIService: {
    yaml: `
kind: APIService
metadata: {name: v1.metrics.example}
spec: {service: {namespace: ops, name: metrics}}
status: {conditions: [{type: Available, status: "False", reason: MissingEndpoints}]}`,
    row: 'NAME                 SERVICE       AVAILABLE                  AGE\nv1.metrics.example   ops/metrics   False (MissingEndpoints)   9d',
    fields: {
      service: { namespace: 'ops', name: 'metrics' },
      conditions: [{ type: 'Available', status: 'False', reason: 'MissingEndpoints' }],
    },
  },
  Other: {
    yaml: 'apiVersion: cert-manager.io/v1\nkind: Certificate\nmetadata: {name: tls}\nstatus: {conditions: [{type: Ready, status: "False"}]}',
    description: `
Name:         tls
Namespace:    shop
API Version:  cert-manager.io/v1
Kind:         Certificate
Status:
  Conditions:
    Message:  Issuing
    Status:   False
    Type:     Ready`,
    row: 'NAME                              READY   SECRET   AGE\ncertificate.cert-manager.io/tls   False   tls      5m',
    fields: { apiGroup: 'cert-manager.io', conditions: [{ type: 'Ready', status: 'False' }] },
  },
};

describe.each(Object.entries(KINDS))('%s', (kind, { fields, yaml, ...printed }) => {
  test.each(Object.entries({ yaml, json: JSON.stringify(load(yaml)), ...printed }))(
    'from its %s',
    (_, text) => {
      const objects = objectsIn(text);
      expect(objects).toMatchObject([{ kind, ...fields }]);
      expect(JSON.stringify(objects)).not.toContain('hidden');
    },
  );
});

test('what a view does not show is unknown, and what it shows to be unset is empty', () => {
  const [[document], [description]] = [KINDS.Pod.yaml, KINDS.Pod.description].map(objectsIn);
  expect(document.spec).toMatchObject({ nodeAffinity: [], hostNetwork: false });
  expect([description.spec.nodeAffinity, description.spec.hostNetwork]).toEqual([undefined, undefined]);
});

test('a Service counts the endpoints that its description leaves out', () => {
  const [service] = objectsIn(
    `${KINDS.Service.description}\nEndpoints:  10.0.0.1:80,10.0.0.2:80,10.0.0.3:80 + 2 more...`,
  );
  expect(service.ports).toMatchObject([{ targetPort: 80, endpointCount: 5 }]);
});

test("a node's description gives what its pods have taken", () => {
  const [node] = objectsIn(`${KINDS.Node.description}
Taints:  a=b:NoSchedule
         c:NoExecute
Non-terminated Pods:  (1 in total)
  Namespace  Name  CPU Requests  CPU Limits  Memory Requests  Memory Limits  Age
  ---------  ----  ------------  ----------  ---------------  -------------  ---
  shop       web   100m (1%)     0 (0%)      64Mi (0%)        0 (0%)         2m
Allocated resources:
  (Total limits may be over 100 percent, i.e., overcommitted.)
  Resource  Requests   Limits
  --------  --------   ------
  cpu       100m (1%)  0 (0%)`);
  expect(node).toMatchObject({
    taints: [
      { key: 'a', value: 'b', effect: 'NoSchedule' },
      { key: 'c', value: '', effect: 'NoExecute' },
    ],
    conditions: [{ reason: 'KubeletNotReady', message: 'no network', sinceMs: Date.UTC(2025, 2, 14, 8) }],
    podCount: 1,
    pods: [{ namespace: 'shop', name: 'web', ageMs: 120_000 }],
    requested: { cpu: { value: 0.1 } },
  });
});

test.each([
  ['700m', 0.7],
  ['1.5Gi', 1.5 * 2 ** 30],
  ['2k', 2000],
  ['1e3', 1000],
  ['1E', 1e18],
  ['1GB', undefined],
])('the quantity %s is %s', (text, value) => expect(quantityOf(text)?.value).toBe(value));
