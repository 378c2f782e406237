// The package's exports. types/index.d.ts describes them.

export { connect } from "./game.js";
export { request } from "./http.js";
export { join } from "./join.js";
export { newKey } from "./outbox.js";
export { Problem } from "./problem.js";
