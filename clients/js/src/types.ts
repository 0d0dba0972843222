// The package's root, as TypeScript sees it.

export * from "./index.js";
export type * from "./protocol.js";
export type { Me } from "./me.js";
export type { Paged } from "./caller.js";
export type { Patience } from "./patience.js";
export type { ClientOptions, Status } from "./session.js";
export type { TokenStorage } from "./token-store.js";
