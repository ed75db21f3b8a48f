import { Document, visit } from "yaml";

/** YAML in which every text stays text, also for a reader that takes `no` for a boolean or `1:30` for a number. */
export function yamlText(value: object): string {
  const document = new Document(value, { compat: "yaml-1.1" });
  visit(document, {
    Seq(_key, list) {
      list.flow = list.items.length <= 20;
    },
  });
  return document.toString({ lineWidth: 0, flowCollectionPadding: false });
}
