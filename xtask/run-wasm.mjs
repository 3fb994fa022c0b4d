// Runs the `main` of a WebAssembly file that imports nothing, and ends with its status.
import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
process.exit(instance.exports.main(0, 0));
