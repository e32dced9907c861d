// Node's types leave this global to the DOM library, which would also declare a browser that is not there.

declare namespace WebAssembly {
  class Module {
    constructor(bytes: Uint8Array);
  }
}
