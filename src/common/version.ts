/** A test keeps this equal to package.json's. */
export const VERSION = "1.2.0";
