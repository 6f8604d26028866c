import { etcdAccessIn } from '../../leads';
import type { Rule } from '../../rule';

export const clientCertificateRefused: Rule = {
  id: 'client-certificate-refused',
  title: 'A server refuses a client certificate',
  meaning:
    'The server ended the TLS handshake because the client sent no certificate, or one that has expired or that another CA signed.',
  nextStep: "Give the client a certificate that the server's CA signed.",
  headline: ({ who, quotation }) =>
    `${who} has a client certificate that ${/:2379\b/.test(quotation) ? 'etcd' : 'the server'} refuses`,
  sample:
    'W0314 09:00:00.000001       1 logging.go:59] [core] grpc: addrConn.createTransport failed to connect to {Addr: "192.0.2.10:2379"}. Err: connection error: desc = "transport: authentication handshake failed: remote error: tls: bad certificate"',
  severity: 'error',
  expected: ['start-up'],
  breaks: ({ quotation }) => ['credentials', ...etcdAccessIn(quotation)],
  reads: {
    cause: /remote error: tls: (?:bad certificate|unknown certificate authority|certificate required)/,
    // A server logs the same words when its own certificate is refused.
    unless:
      /TLS handshake error|rejected connection|ServerHandshake|ErrImagePull|[Pp]ull(?: and unpack)? ?[Ii]mage/,
  },
};
