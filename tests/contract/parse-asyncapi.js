// Prints what AsyncAPI's own parser makes of each file named.

import { readFileSync } from "node:fs";

import { DiagnosticSeverity, Parser } from "@asyncapi/parser";

const parser = new Parser();
const reports = [];
for (const file of process.argv.slice(2)) {
  const { document, diagnostics } = await parser.parse(readFileSync(file, "utf8"));
  reports.push({
    operations: document?.operations().map((operation) => operation.id()) ?? [],
    faults: diagnostics
      .filter(({ severity }) => severity <= DiagnosticSeverity.Warning)
      .map(({ path, message }) => `${path.join(".")}: ${message}`),
  });
}
console.log(JSON.stringify(reports));
