// What a complaint names. Whether a name is one of the cluster's is for the cluster to say.

export type Target =
  /** `host` is a name as it was written (`db`, `db.shop.svc.cluster.local`), in lower case, or an IP address. */
  | { readonly type: 'address'; readonly host: string; readonly port?: number }
  /** `kind` is the API's: `Service`, `Job`, `Secret`. Without a namespace it is in the program's own, or has none. */
  | { readonly type: 'object'; readonly kind: string; readonly name: string; readonly namespace?: string }
  /** The pods that have these labels. */
  | { readonly type: 'pods'; readonly labels: Readonly<Record<string, string>>; readonly namespace?: string };

const HOST_AND_PORT = /(?<![\w.-])([a-z0-9][a-z0-9.-]{0,200}):(\d{2,5})\b/g;

export function targetsIn(text: string): Target[] {
  return [...text.matchAll(HOST_AND_PORT)].map(([, host = '', port]) => ({
    type: 'address',
    host,
    port: Number(port),
  }));
}
