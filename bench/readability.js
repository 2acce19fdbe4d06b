// Reads each page with Readability and prints the CPU seconds that took, start-up excluded.
import { readFileSync } from "node:fs";
import { Readability } from "@mozilla/readability";
import { parseHTML } from "linkedom";

const before = process.cpuUsage();
let failures = 0;
for (const path of process.argv.slice(2)) {
  try {
    const { document } = parseHTML(readFileSync(path, "utf8"));
    if (!new Readability(document).parse()) failures++;
  } catch {
    failures++;
  }
}
const { user, system } = process.cpuUsage(before);
console.log(JSON.stringify({ seconds: (user + system) / 1e6, failures }));
