// A Jest transformer for the build scripts that tests import, since Jest goes around Node's own loader.
import { stripTypeScriptTypes } from "node:module";

export default { process: (source) => ({ code: stripTypeScriptTypes(source) }) };
