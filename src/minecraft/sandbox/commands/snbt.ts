import { TickhopError } from "../../../core/errors.ts";
import { MAX_NESTING } from "../../rules/text.ts";
import { checkLength, quote } from "./reader.ts";

/** Data as a command spells it. A number's type (`1b`, `2.5f`) is dropped. */
export type Data = string | number | boolean | Data[] | { [key: string]: Data };

const QUOTED = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/sy;
const BARE = /[\w.+-]+/y;
const SPACE = /\s*/y;
const ARRAY_TYPE = /[BIL];/y;
const NUMBER = /^([+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?)[bslfd]?$/i;
const ESCAPES: Readonly<Record<string, string>> = { b: "\b", f: "\f", n: "\n", r: "\r", s: " ", t: "\t" };

/** Reads SNBT, such as `{text:'Hi',bold:1b}`, and so JSON too. */
export function parseData(text: string): Data {
  const parser = new Parser(checkLength("Data", text));
  const value = parser.value(0);
  parser.end();
  return value;
}

export function shown(data: Data): string {
  return quote(JSON.stringify(data));
}

export function listOf(what: string, data: Data): Data[] {
  if (Array.isArray(data)) return data;
  throw new TickhopError(`Expected a list [...] for ${what}, not ${shown(data)}.`);
}

export function recordOf(what: string, data: Data): Record<string, Data> {
  if (typeof data === "object" && !Array.isArray(data)) return data;
  throw new TickhopError(`Expected {...} for ${what}, not ${shown(data)}.`);
}

class Parser {
  #at = 0;

  constructor(private readonly text: string) {}

  value(depth: number): Data {
    if (depth > MAX_NESTING) throw new TickhopError(`The data is nested more than ${MAX_NESTING} deep.`);
    if (this.#skip("{")) return Object.fromEntries(this.#list("}", () => this.#entry(depth + 1)));
    if (this.#skip("[")) {
      this.#match(ARRAY_TYPE);
      return this.#list("]", () => this.value(depth + 1));
    }
    return this.#quoted() ?? bareValue(this.#match(BARE) ?? this.#fail("a value"));
  }

  end(): void {
    this.#match(SPACE);
    if (this.#at < this.text.length) this.#fail("the end of the data");
  }

  #entry(depth: number): [string, Data] {
    const key = this.#quoted() ?? this.#match(BARE) ?? this.#fail("a key");
    if (!this.#skip(":")) this.#fail('":"');
    return [key, this.value(depth)];
  }

  #list<Item>(closer: string, readItem: () => Item): Item[] {
    const items: Item[] = [];
    while (!this.#skip(closer)) {
      items.push(readItem());
      if (!this.#skip(",") && this.text[this.#at] !== closer) this.#fail(`"," or "${closer}"`);
    }
    return items;
  }

  #quoted(): string | undefined {
    return this.#match(QUOTED)
      ?.slice(1, -1)
      .replace(/\\(?:u([\da-fA-F]{4})|x([\da-fA-F]{2})|(.))/gs, (_escape, wide, narrow, letter) =>
        letter ? (ESCAPES[letter] ?? letter) : String.fromCharCode(Number.parseInt(wide ?? narrow, 16)),
      );
  }

  #skip(mark: string): boolean {
    this.#match(SPACE);
    const found = this.text[this.#at] === mark;
    if (found) this.#at++;
    return found;
  }

  #match(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.#at;
    const found = pattern.exec(this.text)?.[0];
    this.#at += found?.length ?? 0;
    return found;
  }

  #fail(wanted: string): never {
    const rest = this.text.slice(this.#at);
    throw new TickhopError(`Expected ${wanted}, ${rest === "" ? "but the data ends" : `not ${quote(rest)}`}.`);
  }
}

function bareValue(word: string): Data {
  if (/^(true|false)$/i.test(word)) return word.toLowerCase() === "true";
  const digits = NUMBER.exec(word)?.[1];
  return digits === undefined ? word : Number(digits);
}
