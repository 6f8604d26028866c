/** `server/kernel`, as `scripts/kernel-module.mjs` compiles it. */
declare module 'virtual:kernel' {
  const base64: string;
  export default base64;
}

/** TypeScript declares these only together with the DOM. */
declare namespace WebAssembly {
  class Module {
    constructor(binary: Uint8Array);
  }
  class Instance {
    constructor(module: Module);
    readonly exports: object;
  }
}
