import { setImmediate as nextTurn } from "node:timers/promises";

export const enum ExitCode {
  Passed = 0,
  CheckFailed = 1,
  /** Bad input, or no way to run. */
  CannotRun = 2,
}

const { stdout, stderr } = process;
const writeOut = stdout.write.bind(stdout);
const writeError = stderr.write.bind(stderr);

/** Why standard output has not taken all, as on a full disk. The runs go on, since their records may have room. */
let lostOutput: Error | undefined;

stdout.on("error", (error: NodeJS.ErrnoException) => {
  // A reader that has seen enough, such as `head`, has lost nothing.
  if (error.code !== "EPIPE") lostOutput ??= error;
});

/** Writes to the real standard output, whatever `shareTerminal` did. */
export function writeResult(text: string): void {
  writeOut(text);
}

/**
 * A scenario may log when it likes, so this is the one place where tickhop wraps something
 * that it does not own. `makeRoom` is called before each write. With `json`, all but `writeResult` goes to stderr.
 */
export function shareTerminal(json: boolean, makeRoom: () => void): void {
  const after =
    (write: typeof writeOut) =>
    (...args: unknown[]): boolean => {
      makeRoom();
      return Reflect.apply(write, undefined, args);
    };
  stdout.write = after(json ? writeError : writeOut);
  stderr.write = after(writeError);
}

/** Ends the process even if a scenario left a timer or a socket open, but not before a slow pipe has taken its text. */
export async function exitWhenWritten(): Promise<never> {
  const drain = (write: typeof writeOut, text = "") => new Promise((resolve) => write(text, resolve));
  await drain(writeOut);
  // The error of a write comes after its callback.
  await nextTurn();
  if (lostOutput) process.exitCode = ExitCode.CannotRun;
  await drain(writeError, lostOutput && `tickhop: Cannot write to standard output: ${lostOutput.message}\n`);
  process.exit();
}
