import { lineFormat } from './format';

/** .NET's console logger, whose message is on the next line. */
export const dotnet = lineFormat({
  name: 'dotnet',
  prefix: /^(?<level>trce|dbug|info|warn|fail|crit): (?<logger>[\w.+`]{1,300})\[\d{1,10}\](?: |$)/,
  samples: [
    {
      lines: [
        'fail: Shop.Cart[13]',
        '      The call failed.',
        '      Grpc.Core.RpcException: No cart',
        '       ---> System.TimeoutException: Redis is silent',
        '         at Shop.Cart.Get()',
      ],
      level: 'error',
      says: 'The call failed.: System.TimeoutException: Redis is silent',
    },
  ],
});
