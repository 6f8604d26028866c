// Credentials in addresses.
import { byPattern, isNoWord, looksGenerated, type Finder } from './values';

const NO_DIGEST = /@(?!sha\d+:)/.source;
const USER = /[^\s:/"'<[\\?#]{0,128}/.source;
/** In `https://host:8443/ada@example.com` nothing is a password. */
const PORT_AND_PATH =
  /(?<=(?:https?|wss?|docker[\w-]{0,10}|oci):[\\/]{2,4}[^\s:/]{1,128}:|\.\w{1,63}:)\d{1,5}[/?\\]/.source;
/** It may hold any sign unescaped, but not the next URL. */
const PASSWORD = /(?:[^\s"@:]|:(?!\\{0,8}\/\\{0,8}\/)){1,2048}(?:@[^\s"@?,]{0,64}){0,3}/.source;

export const urlPasswords: readonly Finder[] = [
  byPattern(
    /@/,
    new RegExp(`:\\\\{0,8}/\\\\{0,8}/${USER}:(?!${PORT_AND_PATH})(${PASSWORD})(?=${NO_DIGEST})`),
  ),
  // OpenStack's transport URL repeats them for each host.
  byPattern(/@/, /@[\w.:[\]-]{1,260},[\w.-]{1,128}:(?!\d{1,5}[,/])([^\s"@]{1,256})(?=@)/),
  // A token in the place of the user.
  byPattern(/@/, /https?:\/\/([\w%~=+-]{16,})(?=(?::[\w-]{0,64})?@(?!sha\d+:))/),
  byPattern(/@/, /:\/\/([\w%~=+!$*-]{8,})(?=:?@)/, looksGenerated),
  // Without a scheme: Go's MySQL driver, a proxy, and Oracle.
  byPattern(/@/, /(?<![\w.-])[\w.-]{1,64}:(?!\/\/)([^\s"']{1,128})(?=@(?:(?:tcp[46]?|unix)?\(|\/\w))/),
  byPattern(
    /@/,
    /(?<![\w.:/@-])(?!jdbc:)[\w.-]{1,64}:(?!\/\/)([^\s"'@/]{1,128})(?=@[\w.-]{1,253}(?::\d{2,5}\b|\/))/,
    isNoWord,
  ),
  byPattern(/@/, /(?<![\w.:/-])[\w.-]{1,64}:([^\s"'@/:]{1,128})(?=@(?!sha\d+:)\w)/, looksGenerated),
  byPattern(/@/, /(?:jdbc:oracle:\w{1,8}:|sqlplus (?:-\w )?)\w{1,64}\/([^\s@]{1,128})(?=@)/),
  // A URL within a URL's query.
  byPattern(/%40/, /%3A%2F%2F[\w.-]{0,128}%3A([\w.%~+-]{1,256}?)(?=%40)/i),
  // Go quotes the start of a password that it takes for a port.
  byPattern(/invalid port/, /@[^\s@]{1,400} invalid port \\{0,7}":([^\s"\\]{1,256})/),
  byPattern(/sig|key=|code=/i, /[?&](?:(?:x-\w{1,8}-)?signature|sig|key|code)=([\w%+/=.~-]{8,})/i),
  // Whoever has one of these addresses can post to it.
  byPattern(
    /hooks|webhook\.office|api\.telegram/,
    /(?:hooks\.slack\.com\/(?:services|workflows|triggers)\/|discord(?:app)?\.com\/api\/webhooks\/|webhook\.office\.com\/|api\.telegram\.org\/bot)([\w/@:-]*\w)/,
  ),
];
