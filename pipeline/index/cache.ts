/** Loads each key once, and keeps the `limit` values that were used last. A failure is forgotten, to be tried again. */
export function createCache<Value>(limit: number): (key: string, load: () => Promise<Value>) => Promise<Value> {
  const values = new Map<string, Promise<Value>>();
  return (key, load) => {
    let value = values.get(key);
    if (!value) {
      value = load();
      value.catch(() => values.delete(key));
    }
    // A Map keeps the order of insertion, so its first key is the one that was used longest ago.
    values.delete(key);
    values.set(key, value);
    if (values.size > limit) values.delete(values.keys().next().value as string);
    return value;
  };
}
