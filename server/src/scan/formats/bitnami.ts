import { lineFormat } from './format';

/** The start-up scripts of Bitnami's images, whose time has no date. */
export const bitnami = lineFormat({
  name: 'bitnami',
  prefix: /^[\w-]{0,40} ?\d\d:\d\d:\d\d\.\d\d (?<level>[A-Z]{4,5}) {1,2}==> /,
  samples: [
    {
      lines: ["redis 09:26:53.58 ERROR ==> Couldn't start Redis"],
      level: 'error',
      says: "Couldn't start Redis",
    },
  ],
});
