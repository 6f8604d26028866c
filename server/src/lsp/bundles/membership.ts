// From the records of a document to those of the bundle that it shows some of.
import type { InBundle } from '../../features/in-bundle';
import type { LogModel } from '../../model/log-model';
import type { Spot } from '../../protocol';
import type { BundleFiles } from './bundle-files';
import type { Views } from '../logs/views';

type WayBack = (spot: Spot) => Spot | undefined;

/** Undefined unless the document is one of the bundle's files, or a view of one or of the bundle. */
export function membershipOf(
  uri: string,
  files: BundleFiles,
  views: Views,
): ((bundled: LogModel, own: LogModel) => InBundle | undefined) | undefined {
  const [wayBack, member] = [wayBackFrom(uri, files, views), files.memberAt(uri)];
  if (!wayBack) return undefined;
  const ordinalOf: InBundle['ordinalOf'] = ({ line, column }) => {
    const spot = wayBack({ line, character: column });
    return spot && files.ordinalAt(spot);
  };
  const span = member?.file.isLog && member.firstLine === undefined ? member.file : undefined;
  // A file that has changed since the bundle was read is a log of its own again.
  return (model, own) => (!member || files.isAsRead(member, own) ? { model, ordinalOf, span } : undefined);
}

function wayBackFrom(uri: string, files: BundleFiles, views: Views): WayBack | undefined {
  if (uri === files.uri) return (spot) => spot;
  const member = files.memberAt(uri);
  if (member)
    return (spot) => ({ ...spot, line: spot.line + (member.firstLine ?? 0), path: member.file.path });
  const view = views.get(uri);
  const further = view && view.logUri !== uri && wayBackFrom(view.logUri, files, views);
  if (!further) return undefined;
  return ({ line }) => {
    const origin = view.origins.of(line);
    return origin && further(origin);
  };
}
