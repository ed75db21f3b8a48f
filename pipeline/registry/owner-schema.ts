import { z } from "zod";
import { githubId, matching } from "./fields.ts";

/** A GitHub account, or the code of an e-mail address (see requests/mail-code.ts). */
export const ownerSchema = z
  .strictObject({
    github: matching(/^@?[\w-]{1,39}$/, "a GitHub user name")
      .transform((name) => name.replace("@", ""))
      .optional(),
    id: githubId.optional(),
    mail: matching(/^[0-9a-f]{20}$/, 'the code that "findling request" makes of an e-mail address').optional(),
  })
  .superRefine(({ github, id, mail }, context) => {
    const fault = (key: string, message: string): void => context.addIssue({ code: "custom", path: [key], message });
    if (mail && (github || id)) fault("mail", 'must stand alone, without "github" and "id"');
    if (!mail && !github) fault("github", "must be a GitHub user name");
    if (!mail && !id) fault("id", "must be a numeric GitHub id, not a user name");
  })
  .meta({ anyOf: [{ required: ["github", "id"] }, { required: ["mail"] }] });
