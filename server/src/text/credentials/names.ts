// What the name of a field, a variable or a flag says of its value.

/**
 * - `password` and `credential`: the value is one. A password may be any word.
 * - `reference`: the value is more often the name of an object or of a method.
 * - `remote`: only a value that looks generated is one.
 */
export type Secrecy = 'password' | 'credential' | 'reference' | 'remote';

/** Every name with a secrecy has one of these. */
export const TELLING_WORDS =
  /pass|pw|token|secret|key|cred|auth|cookie|dockerc|psk|sess|jwt|salt|signature|_pat\b/i;

const KEY_KINDS =
  'api|access|secret|private|priv|account|encryption|encrypt|crypt|certificate|signing|master|license|licence|auth|session|app|client|shared|preshared|hmac|fernet|admin|consumer|unseal|subscription|deploy|gossip|jwt|cookie|cipher|aes';
const SECRET_KINDS = 'client|app|api|jwt|shared|signing|session|cookie|oauth|consumer|hmac|encryption|radius';

/** Each is tried in turn on the name in snake case, without a number at its end. */
const ENDINGS: readonly (readonly [RegExp, Secrecy | undefined])[] = [
  [
    /initial_cluster_token$|(?:by|com|sur|tres|multi|cgi_|proxy_|first_|second_|ask_?)pass$|public_?key$|oldpwd$/,
    undefined,
  ],
  [
    /(?:pass(?:word|wort|wd|phrase|code)?|pwd|pw|masterauth)(?:_(?:hash|plain|b|base|confirmation|value))?$/,
    'password',
  ],
  [new RegExp(`(?:${KEY_KINDS})_?key$|(?:hmac|fernet|api)_keys$|(?:${SECRET_KINDS})_?secret$`), 'credential'],
  [
    /(?:token|secret)_value$|token$|authtok$|_pat$|key_(?:data|base)$|secret_id$|erlang_cookie$|(?:^|_)psk$|(?:jsession|phpsess)id$/,
    'credential',
  ],
  [
    /(?:secrets?|cred(?:ential)?s?|auth(?:orization)?|cookie|dockerc(?:onfigjson|fg)|jwt|passwords|tokens|salt)$/,
    'reference',
  ],
  [/_(?:names?|ref|file|path|dir|uid|uuid|version|type|url|namespace|class|reason)$/, undefined],
  [/password|passwd|secret|token|credential|keys?$|session_?id$|signature$/, 'remote'],
];

export function secrecyOf(name: string): Secrecy | undefined {
  const words = name
    .replace(/(?<=[a-z\d])(?=[A-Z])|[.-]/g, '_')
    .toLowerCase()
    .replace(/[\d_]{1,8}$/, '');
  return ENDINGS.find(([ending]) => ending.test(words))?.[1];
}
