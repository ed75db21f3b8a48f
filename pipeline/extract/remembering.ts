const MAX_REMEMBERED = 20_000;
const MAX_KEY_LENGTH = 250;

/** Keeps the results of a pure function. The pages of a site share most of their links, class names and short lines. */
export function remembering<Result>(compute: (key: string) => Result): (key: string) => Result {
  const results = new Map<string, Result>();
  return (key) => {
    if (key.length > MAX_KEY_LENGTH) return compute(key);
    const known = results.get(key);
    if (known !== undefined || results.has(key)) return known as Result;
    if (results.size === MAX_REMEMBERED) results.clear();
    // A slice of a string keeps the whole page's source alive, and a copy does not.
    const copy = ` ${key}`.slice(1);
    const result = compute(copy);
    results.set(copy, result);
    return result;
  };
}
