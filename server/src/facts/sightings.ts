import { sightingIn, type Sighting } from '../objects/statement';
import type { Extractor } from './extractor';

/** Each view of an object, and each listing of a kind. */
export const sightings: Extractor<Sighting> = { extract: sightingIn };
