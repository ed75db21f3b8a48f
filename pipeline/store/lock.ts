import { mkdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { cannotWrite } from "./atomic.ts";

const SQLITE_BUSY = 5;

/**
 * Takes the sole right to write the folder, or returns undefined while another process has it.
 * SQLite is Node's only way to a lock that the operating system ends with the process, so a kill leaves none behind.
 */
export function tryLock(folder: string): Disposable | undefined {
  const file = join(folder, ".lock");
  const inode = (): number | undefined => statSync(file, { throwIfNoEntry: false })?.ino;
  let database: DatabaseSync | undefined;
  try {
    mkdirSync(folder, { recursive: true });
    writeFileSync(file, "", { flag: "a" });
    const opened = inode();
    database = new DatabaseSync(file);
    database.exec("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE");
    if (inode() !== opened) {
      // The last holder deleted the file in between, so this lock is on nothing.
      database.close();
      return tryLock(folder);
    }
  } catch (error) {
    database?.close();
    if ((error as { errcode?: number }).errcode === SQLITE_BUSY) return undefined;
    throw cannotWrite(file, error);
  }
  return {
    [Symbol.dispose]() {
      if (process.platform !== "win32") rmSync(file, { force: true });
      database.close();
    },
  };
}
