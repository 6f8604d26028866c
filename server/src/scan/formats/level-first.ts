import { lineFormat, UPPER_CASE_LEVEL } from './format';

/** A level and no time: CoreDNS, Uvicorn, logrus in a terminal, and many scripts. */
export const levelFirst = lineFormat({
  name: 'level-first',
  prefix: new RegExp(
    String.raw`^(?=[[A-Z])\[?(?<level>${UPPER_CASE_LEVEL}|FATA|ERRO)(?:\]:? |: |\[\d{4}\] | {1,3}(?=\S[^A-Z])) {0,8}`,
  ),
  samples: [
    {
      lines: ['ERROR parsing the file: 1 error(s) decoding:', '', '* cannot parse the port'],
      level: 'error',
      says: 'parsing the file: 1 error(s) decoding: cannot parse the port',
    },
    {
      lines: ['[FATAL] plugin/loop: Loop detected for zone "."'],
      level: 'fatal',
      says: 'plugin/loop: Loop detected for zone "."',
    },
    {
      lines: ['INFO:     Application startup complete.'],
      level: 'info',
      says: 'Application startup complete.',
    },
    { lines: ['FATA[0000] no runtime'], level: 'fatal', says: 'no runtime' },
  ],
});
