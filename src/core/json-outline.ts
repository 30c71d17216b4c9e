const [QUOTE, BACKSLASH, SPACE, COMMA, BRACE, BRACKET, BRACE_END, BRACKET_END] = Buffer.from('"\\ ,{[}]');
/** All else that JSON has outside a string. */
const MAY_STAND_BARE = new Uint8Array(256);
for (const byte of Buffer.from(" \t\r\n:+-.0123456789Etruefalsn")) MAY_STAND_BARE[byte] = 1;

/** Follows JSON's quotes and brackets as its bytes go by. To parse it would take many times its size in memory. */
export class JsonOutline {
  /** Once there is one, no more is read. */
  fault: "no JSON" | "too deep" | undefined;
  /** At least as many as the values within others. */
  marks = 0;
  #depth = 0;
  /** The bytes outside all brackets, with each one that opens, but no spaces. */
  #outermost = 0;
  #beginsWithBrace = false;
  #isInString = false;
  #isEscaped = false;

  constructor(private readonly maxDepth: number) {}

  /** Whether the bytes so far may be one whole object. */
  get isObject(): boolean {
    return !this.fault && this.#beginsWithBrace && this.#outermost === 1 && this.#depth === 0;
  }

  add(bytes: Uint8Array): void {
    for (let at = 0; at < bytes.length && !this.fault; at++) {
      const byte = bytes[at];
      if (!this.#isInString) this.#addBare(byte);
      else if (this.#isEscaped) this.#isEscaped = false;
      else if (byte === BACKSLASH) this.#isEscaped = true;
      else if (byte === QUOTE) this.#isInString = false;
      else if (byte < SPACE) this.fault = "no JSON";
    }
  }

  #addBare(byte: number): void {
    if (this.#depth === 0 && byte > SPACE && this.#outermost++ === 0) this.#beginsWithBrace = byte === BRACE;
    if (MAY_STAND_BARE[byte]) return;
    if (byte === COMMA) this.marks++;
    else if (byte === QUOTE) this.#isInString = true;
    else if (byte === BRACE_END || byte === BRACKET_END) this.#depth--;
    else if (byte !== BRACE && byte !== BRACKET) this.fault = "no JSON";
    else if (++this.#depth > this.maxDepth) this.fault = "too deep";
    else this.marks++;
  }
}
