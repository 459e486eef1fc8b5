import { bundle } from "../../scripts/bundle.ts";

/** Command-line tests run the bundle that users get, so it must be fresh. */
export default bundle;
