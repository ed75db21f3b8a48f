/** Content-Signal and Content-Usage, which robots.txt lines and HTTP headers write alike. */

export type Signals = { search?: boolean; ai?: boolean };

const SIGNAL = /(?<![\w-])(search|ai-input|ai-use)\s*=\s*["']?(yes|no|y|n)\b/gi;

export function parseSignals(value: string): Signals {
  const signals: Signals = {};
  for (const [, name = "", answer = ""] of value.toLowerCase().matchAll(SIGNAL)) {
    const use = name === "search" ? "search" : "ai";
    signals[use] = signals[use] !== false && answer.startsWith("y");
  }
  return signals;
}
