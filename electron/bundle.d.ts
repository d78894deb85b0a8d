/** The folder of the built scripts. Set by the build. */
declare const BUNDLE_FOLDER: string;

/** The version in package.json. Set by the build. */
declare const APP_VERSION: string;
