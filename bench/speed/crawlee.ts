/** The peer's crawl: Crawlee's CheerioCrawler with Readability, over the addresses in a file, through one loopback port. */
import { readFileSync } from "node:fs";
import { CheerioCrawler, Configuration, LogLevel, log } from "@crawlee/cheerio";
import { Readability } from "@mozilla/readability";
import { parseHTML } from "linkedom";

const [list = "", loopback = ""] = process.argv.slice(2);
log.setLevel(LogLevel.OFF);

let read = 0;
const crawler = new CheerioCrawler(
  {
    maxRequestRetries: 0,
    requestHandler({ body }) {
      const { document } = parseHTML(String(body));
      if (document.documentElement) new Readability(document).parse();
      read++;
    },
  },
  new Configuration({ persistStorage: false }),
);
const addresses = readFileSync(list, "utf8")
  .split("\n")
  .map((address) => new URL(address));
await crawler.run(
  addresses.map(({ host, pathname, href }) => ({
    url: `http://${loopback}${pathname}`,
    uniqueKey: href,
    headers: { host },
  })),
);
console.log(read);
