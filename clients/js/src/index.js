export { readLink } from "./address.js";
export { Client } from "./client.js";
export { BlackbeardError } from "./error.js";
export { Table } from "./table.js";
