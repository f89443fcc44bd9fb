// Prints the errors that the official parser finds in the document on standard input.
import { readFileSync } from "node:fs";
import { Parser } from "@asyncapi/parser";

const { document, diagnostics } = await new Parser().parse(readFileSync(0, "utf8"));
const errors = diagnostics.filter(({ severity }) => severity === 0).map(({ message }) => message);
console.log(JSON.stringify({ errors, operations: document?.operations().length }));
