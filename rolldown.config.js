// Joins the modules in build/ into the few files of dist/. Node takes about a millisecond to load each module, which
// would be most of a short test. esbuild would turn each constant into a variable, which V8 cannot fold.
import { defineConfig } from "rolldown";

const ENTRY_POINTS = ["index", "testing/index", "grid/index", "rooms/index", "mineflayer/index"];
/** These start as a process or a thread of their own. */
const PROGRAMS = ["cli/main", "cli/play-worker", "play/process/watchdog-thread", "play/record/unpack-thread"];

export default defineConfig({
  input: Object.fromEntries([...ENTRY_POINTS, ...PROGRAMS].map((name) => [name, `build/${name}.js`])),
  external: /^(?!\.|\/|build\/|[A-Za-z]:\\)/,
  platform: "node",
  output: { dir: "dist", keepNames: true, chunkFileNames: "chunks/[name].js" },
});
