/** For measuring what a week without changes sends to the data branch. The benchmark uses this too. */
import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { pullData, pushData } from "../../pipeline/deploy/data-branch.ts";
import { git } from "../../pipeline/github/git.ts";
import { openRemote } from "../../pipeline/github/remote.ts";
import { DAY, SECOND } from "../../pipeline/policy/limits.ts";
import type { Store } from "../../pipeline/store/store.ts";

const TIME = /\d{4}-\d\d-\d\dT[\d:.]+Z/g;

/** Gives every record and each site's state new times, as a crawl does in which all answers are 304. */
export function passUnchangedWeek(store: Store): void {
  const later = (time: string): string =>
    new Date(Date.parse(time) + 7 * DAY + Math.random() * 600 * SECOND).toISOString();
  for (const id of store.ids()) {
    const { state, records } = store.read(id);
    store.write(id, {
      state: JSON.parse(JSON.stringify(state).replace(TIME, later)),
      records: records.map((record) => ({ ...record, checked: later(record.checked) })),
    });
  }
}

type Push = (store: Store, change: () => void) => Promise<{ bytes: number; ms: number }>;

/** A bare repository in `folder`, behind a transport that counts the bytes that are sent to it. */
export async function countingRemote(folder: string): Promise<{ bare: string; push: Push }> {
  const [bare, sent] = [join(folder, "bare"), join(folder, "sent")];
  await git(["init", "--bare", bare], { cwd: folder });
  const author = ["-c", "user.name=Test", "-c", "user.email=test@search.example"];
  const tree = await git(["mktree"], { cwd: bare });
  await git(["branch", "main", await git([...author, "commit-tree", "-m", "Begin", tree], { cwd: bare })], {
    cwd: bare,
  });
  process.env.GIT_ALLOW_PROTOCOL = "ext:file:http";

  /** Pulls, calls `change`, and pushes, as a publishing job does. */
  const push: Push = async (store, change) => {
    using remote = await openRemote(folder, `ext::bash -c git% %s% ${bare}% <% <(tee% -a% ${sent})`);
    const pulled = await pullData(remote, store);
    change();
    rmSync(sent);
    const started = performance.now();
    await pushData(remote, store, pulled);
    return { bytes: statSync(sent).size, ms: performance.now() - started };
  };
  return { bare, push };
}
