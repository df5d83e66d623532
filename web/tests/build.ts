import { execFileSync } from "node:child_process";
import { join } from "node:path";

const root = join(import.meta.dirname, "..", "..");

export const binary = join(root, "daymark");

export default function build() {
  execFileSync("go", ["build", "-o", binary, "."], { cwd: root, stdio: "inherit" });
}
