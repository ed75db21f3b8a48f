// Holds the code that runs in browsers to Safari 16.4 and Firefox 115, with the pipeline modules that it imports.
// TypeScript checks it against the language and the web APIs of early 2023, which site/tsconfig.browser.json names.
import { relative } from "node:path";
import { fileURLToPath } from "node:url";
import { cruise } from "dependency-cruiser";
import ts from "typescript";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const { options, fileNames } = ts.getParsedCommandLineOfConfigFile("site/tsconfig.browser.json", {}, ts.sys);

// A module that is imported only for its types does not reach the browser, so it may use all that Node has.
const entries = fileNames.map((file) => relative(".", file));
const { output } = await cruise(entries, { tsPreCompilationDeps: false, exclude: { path: "node_modules" } });
const bundled = output.modules.map(({ source }) => source).filter((source) => source.endsWith(".ts"));

const program = ts.createProgram(bundled, options);
const problems = [
  ...program.getOptionsDiagnostics(),
  ...bundled.flatMap((file) => program.getSemanticDiagnostics(program.getSourceFile(file))),
];
const host = ts.createCompilerHost(options);
console.log(
  ts.formatDiagnostics(problems, host) || `${bundled.length} browser modules suit Safari 16.4 and Firefox 115.`,
);
process.exitCode = problems.length > 0 ? 1 : 0;
