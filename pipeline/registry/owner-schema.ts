import { z } from "zod";
import { githubId, matching } from "./fields.ts";

export const ownerSchema = z.strictObject({
  github: matching(/^@?[\w-]{1,39}$/, "a GitHub user name").transform((name) => name.replace("@", "")),
  id: githubId,
});
