import { lineFormat, UPPER_CASE_LEVEL } from './format';

/** The usual layouts of Log4j and Logback that put the thread before the level. */
export const log4j = lineFormat({
  name: 'log4j',
  prefix: new RegExp(
    String.raw`^(?<time>(?:\d{4}-\d\d-\d\d[T ])?\d\d:\d\d:\d\d[.,]\d{3}(?:Z|[+-]\d\d:?\d\d)?) (?:- )?\[[^\]]{1,200}\] (?:- )?(?<level>${UPPER_CASE_LEVEL}) {1,2}(?:(?<logger>[\w.$]{1,200}) {1,40}- )?`,
  ),
  continues: 'text',
  samples: [
    {
      lines: ['2025-03-14 09:26:53,589 [main] WARN  com.shop.Cart - Cart is empty'],
      level: 'warning',
      time: '2025-03-14 09:26:53.589',
      says: 'Cart is empty',
    },
    { lines: ['09:26:53.589 [main] ERROR com.shop.Cart - No database'], level: 'error', says: 'No database' },
  ],
});
