import { UserError } from "../errors.ts";
import { configFile, type Registry } from "./registry.ts";

// RFC 2606 and RFC 6761: names that can never be reached.
const RESERVED = /(^|[.@])(example(\.(com|org|net))?|test|invalid|localhost)$/i;
const FILLER =
  /^[\W_]*$|^[<[{].*[>\]}]$|^(to ?do|tbd|n\/?a|x{3,}|change ?me|placeholder|name|address|adresse)$|^(your|dein|ihr)e? (name|ad)|mustermann|musterfrau|musterstra|j(ohn|ane) doe/i;

/** A site owner has to be able to find out who is crawling, and to reach them. */
export function requireContact({ config, dataDir }: Registry): void {
  const { operator, url } = config;
  const placeholders = [
    RESERVED.test(new URL(url).hostname) && "url",
    operator && FILLER.test(operator.name) && "operator.name",
    operator && FILLER.test(operator.address) && "operator.address",
    operator && RESERVED.test(operator.email) && "operator.email",
  ].filter(Boolean);
  if (operator && placeholders.length === 0) return;
  const cause = operator ? `the contact holds placeholders: ${placeholders.join(", ")}` : '"operator" is missing';
  throw new UserError(
    `${configFile(dataDir)}: ${cause}. Site owners must be able to reach whoever crawls them, so give the real url and the operator's name, address and email first.`,
  );
}
