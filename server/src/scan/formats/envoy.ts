import { lineFormat } from './format';

export const envoy = lineFormat({
  name: 'envoy',
  prefix:
    /^\[(?<time>\d{4}-\d\d-\d\d \d\d:\d\d:\d\d\.\d{3})\]\[\d{1,10}\]\[(?<level>[a-z]{4,8})\]\[(?<logger>\w{1,40})\] (?:\[(?<source>[^\]\s]{1,200}:\d{1,6})\] )?/,
  samples: [
    {
      lines: [
        '[2025-03-14 09:26:53.589][1][warning][config] [source/grpc_stream.h:191] gRPC config stream closed',
      ],
      level: 'warning',
      time: '2025-03-14 09:26:53.589',
      says: 'gRPC config stream closed',
    },
  ],
});
