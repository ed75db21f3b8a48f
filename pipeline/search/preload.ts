/** Lets a download run ahead of its use. If it fails, it is tried again, and reported, when it is really needed. */
export function preload(download: Promise<unknown>): void {
  download.catch(() => {});
}
