import { readdirSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";

/**
 * The paths of all but the folders in and below `folder`, without the names that are not `wanted`. It follows links,
 * but none back into a folder that it is in: Node's own recursive listing takes each such loop forty times over.
 */
export function filesBelow(folder: string, wanted: (name: string) => boolean = () => true): string[] {
  const files: string[] = [];
  const walk = (path: string, above: readonly string[]) => {
    const real = realpathSync(path);
    if (above.includes(real)) return;
    for (const name of readdirSync(path).filter(wanted)) {
      const inner = join(path, name);
      if (statSync(inner, { throwIfNoEntry: false })?.isDirectory()) walk(inner, [...above, real]);
      else files.push(inner);
    }
  };
  walk(folder, []);
  return files;
}
